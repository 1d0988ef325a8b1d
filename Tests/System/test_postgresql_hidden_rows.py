"""Rows that policies hide, or that only a function reads, are never missed in silence."""

import pytest
from bookings import (
    SCHEMA,
    booking,
    free,
    metric,
    refusal,
    succeed,
    wait_for_free,
    wait_for_metric,
    wait_for_trouble,
)

SECURE = "ALTER TABLE calendar ENABLE ROW LEVEL SECURITY"
OPEN = "CREATE POLICY everybody ON calendar FOR SELECT USING (true)"
OPEN_LISTINGS = "ALTER TABLE listings ENABLE ROW LEVEL SECURITY; CREATE POLICY everybody ON listings USING (true)"
AS_VIEW = "ALTER TABLE calendar RENAME TO nights; CREATE VIEW calendar AS SELECT * FROM nights"
AS_FUNCTION = """
    ALTER TABLE calendar RENAME TO nights;
    CREATE FUNCTION all_nights() RETURNS SETOF nights LANGUAGE plpgsql AS 'BEGIN RETURN QUERY TABLE nights; END';
    CREATE VIEW calendar AS SELECT * FROM all_nights()"""


@pytest.mark.parametrize(
    "policies",
    [
        SECURE,
        f"{SECURE}; CREATE POLICY early ON calendar USING (start_date < '2030-01-01')",
        f"{SECURE}; {OPEN}; CREATE POLICY few ON calendar AS RESTRICTIVE USING (listing_id > 1)",
        f"{SECURE}; CREATE POLICY others ON calendar TO pg_monitor USING (true)",
        f"{SECURE}; {AS_VIEW}; GRANT SELECT ON nights TO pg_monitor; ALTER VIEW calendar OWNER TO pg_monitor",
        f"{SECURE}; {AS_FUNCTION}",
        f"{SECURE}; {AS_FUNCTION}; {OPEN_LISTINGS}",
        "ALTER TABLE listings ENABLE ROW LEVEL SECURITY",
        "ALTER TABLE settings ENABLE ROW LEVEL SECURITY",
    ],
)
def test_row_security_that_may_hide_a_booking_or_a_fee_is_refused(database, policies):
    database.run(f"{SCHEMA}; {booking(1)}; {policies}")
    assert "row-level security" in refusal("check", database.reader()[1])


def test_the_suggested_policy_works_and_one_on_listings_is_only_noticed(database):
    database.run(f"""{SCHEMA}; {booking(1)}; {SECURE};
        ALTER TABLE listings ENABLE ROW LEVEL SECURITY; CREATE POLICY shown ON listings USING (id < 5)""")
    _, url = database.reader()
    database.run("CREATE POLICY" + refusal("check", url).partition("CREATE POLICY")[2])
    assert "rows of listings that row-level security shows" in succeed("check", url)
    assert free(url) == [2, 3, 4]


@pytest.mark.parametrize(
    ("before", "after"), [("SELECT", SECURE), (f"{SECURE}; {OPEN}", "ALTER POLICY everybody ON calendar USING (false)")]
)
def test_a_policy_that_comes_later_is_reported_and_frees_no_night(database, serve, before, after):
    database.run(f"{SCHEMA}; {booking(1)}; {before}")
    _, url = database.reader()
    succeed("track", database.url)
    stack = serve(url)
    database.run(f"{after}; UPDATE listings SET title = 'New' WHERE id = 1")
    wait_for_trouble(stack, "row-level security")
    wait_for_free(stack, [2, 3, 4, 5])


def test_row_security_on_the_log_hides_no_edit(tracked, serve):
    _, url = tracked.reader()
    succeed("track", tracked.url)
    stack = serve(url)
    tracked.run(f"ALTER TABLE stayedge_public.stayedge_changes ENABLE ROW LEVEL SECURITY; {booking(1)}")
    wait_for_free(stack, [2, 3, 4, 5])
    wait_for_metric(stack, "catalog_tracked", 0)
    tracked.run("CREATE POLICY everybody ON stayedge_public.stayedge_changes USING (true)")
    wait_for_metric(stack, "catalog_tracked", 1)
    tracked.run(booking(2))
    wait_for_free(stack, [3, 4, 5])


def test_a_table_that_only_a_function_reads_is_followed(tracked, serve):
    tracked.run(AS_FUNCTION)
    stack = serve(tracked.url)
    assert metric(stack, "catalog_tracked") == 0
    assert "nights: an edit" in succeed("track", tracked.url)
    wait_for_metric(stack, "catalog_tracked", 1)
    tracked.run(booking(1, "nights"))
    wait_for_free(stack, [2, 3, 4, 5])
