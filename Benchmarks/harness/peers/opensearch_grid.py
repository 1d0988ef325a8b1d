"""A grid of dates as one OpenSearch aggregation, for stays too short for a weekly discount."""

from typing import Any

from ..requests.query import Query

START = """
int count = params.days.size() - params.nights;
state.counts = new long[count]; state.least = new long[count]; state.days = new long[count + params.nights];
for (int i = 0; i < count; i++) state.least[i] = Long.MAX_VALUE;
"""
# Each field is read once. A day's holds its running sum above its 16 bits of bookable stays.
EACH_LISTING = """
int nights = params.nights; int guests = params.guests; long service = params.serviceFee; List names = params.days;
long[] counts = state.counts; long[] least = state.least; long[] days = state.days;
for (int i = 0; i < days.length; i++) days[i] = doc[names.get(i)].value;
long fees = doc['cleaning'].value; long extra = guests - doc['included'].value;
if (extra > 0) fees += extra * nights * doc['extra'].value;
long tax1 = doc['tax1'].value; long tax2 = doc['tax2'].value; long taxed = doc['tax_nights'].value;
long flat = doc['per_stay'].value
    + (taxed < nights ? taxed : nights) * (doc['per_night'].value + guests * doc['per_guest'].value);
for (int i = 0; i < counts.length; i++) {
    if ((days[i] >> nights & 1L) == 0L) continue;
    counts[i]++;
    long subtotal = (days[i + nights] >> 16) - (days[i] >> 16) + fees;
    if (subtotal >= least[i]) continue;
    long total = subtotal + flat + (subtotal * service + 500000L) / 1000000L
        + (subtotal * tax1 + 500000L) / 1000000L + (subtotal * tax2 + 500000L) / 1000000L;
    if (total < least[i]) least[i] = total;
}
"""
ROWS = """
List rows = [];
for (int i = 0; i < state.counts.length; i++) rows.add([params.first + i, state.counts[i], state.least[i]]);
return rows;
"""
# A node may search its one segment in slices.
JOIN = """
List rows = null;
for (List own : states) {
    if (rows == null) { rows = own; continue; }
    for (int i = 0; own != null && i < own.size(); i++) {
        rows[i][1] += own[i][1];
        if (own[i][2] < rows[i][2]) rows[i][2] = own[i][2];
    }
}
return rows == null ? [] : rows;
"""


def aggregation(query: Query, service_fee: int) -> dict[str, Any]:
    """Its value is rows of a day, its count and its least total."""
    stay = query.stay
    assert stay
    values = {"first": stay.day, "nights": stay.nights, "guests": query.guests, "serviceFee": service_fee}
    days = [f"d{day}" for day in range(stay.day, stay.end + 1)]
    scripts = {"init_script": START, "map_script": EACH_LISTING, "combine_script": ROWS, "reduce_script": JOIN}
    return {"scripted_metric": {"params": values | {"days": days}, **scripts}}
