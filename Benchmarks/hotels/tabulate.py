"""Reads a generated catalog of hotels into an Inventory."""

from array import array
from bisect import bisect_left
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from harness.table import MILLION, Integers
from numpy.typing import NDArray
from plain_prices import Record, read_catalog

from .fields import FLAT_AMOUNTS, cents, refuse_unknown, scaled
from .inventory import Inventory, Tax
from .searches import LONGEST_STAY, MOST_ADULTS, NIGHTS, RUN_NIGHTS

NIGHT_TEXTS = [str(night) for night in NIGHTS]
IS_WEEKEND = [night.weekday() in (4, 5) for night in NIGHTS]
NO_LIMIT = 10_000

# Hotels are laid out from south to north, in strips of this many millionths of a degree of longitude.
STRIP = 10_000


@cache
def nights_between(start: str, end: str) -> range:
    return range(bisect_left(NIGHT_TEXTS, start), bisect_left(NIGHT_TEXTS, end))


class RoomCalendar:
    """One room type on each of NIGHTS. A minimum stay or a plan's own price is 0 where no entry gives one."""

    def __init__(self, room: Record) -> None:
        weekday = cents(room, "pricePerNight")
        weekend = cents(room, "weekendPrice") or weekday
        self.prices = [weekend if is_weekend else weekday for is_weekend in IS_WEEKEND]
        self.left = [room.get("roomCount", 1)] * len(NIGHTS)
        self.min_nights = [0] * len(NIGHTS)
        self.plan_prices: dict[str, list[int]] = {}
        for entry in room.get("calendar", ()):
            refuse_unknown("plan's calendar entry" if "ratePlan" in entry else "calendar entry", entry)
            if nights := nights_between(entry["startDate"], entry["endDate"]):
                self._apply(entry, nights)

    def _apply(self, entry: Record, nights: range) -> None:
        if "price" in entry:
            plan = entry.get("ratePlan")
            prices = self.prices if plan is None else self.plan_prices.setdefault(plan, [0] * len(NIGHTS))
            prices[nights.start : nights.stop] = [cents(entry, "price")] * len(nights)
        if "minNights" in entry:
            self.min_nights[nights.start : nights.stop] = [entry["minNights"]] * len(nights)
        if booked := entry.get("roomsBooked"):
            for night in nights:
                self.left[night] -= booked


class Rows:
    """Hotels, room types and offers in the catalog's order, packed because there are millions of values."""

    def __init__(self, settings: Record) -> None:
        self._regions, self._attributes = list(settings["taxes"]), frozenset(settings.get("attributes", ()))
        self.hotels, self.rooms, self.offers = array("q"), array("q"), array("q")
        self.prices, self.left, self.min_nights = array("i"), array("h"), array("h")
        self.plan_prices: dict[int, list[int]] = {}
        self.hotel_count = self.room_count = self.offer_count = 0

    def add_hotel(self, hotel: Record) -> None:
        refuse_unknown("hotel", hotel, self._attributes)
        for plan in hotel["ratePlans"]:
            refuse_unknown("rate plan", plan, self._attributes)
            for fee in plan.get("fees", ()):
                refuse_unknown("fee", fee)
        for room in hotel["roomTypes"]:
            refuse_unknown("room type", room, self._attributes)
            self._add_room(hotel | room)
        place = (scaled(hotel, name, MILLION) for name in ("longitude", "latitude"))
        self.hotels.extend((hotel["id"], *place, self._regions.index(hotel.get("taxRegion", "default"))))
        self.hotel_count += 1

    def _add_room(self, room: Record) -> None:
        calendar = RoomCalendar(room)
        self.prices.extend(calendar.prices)
        self.left.extend(calendar.left)
        self.min_nights.extend(calendar.min_nights)
        capacity = (room.get("guests", 1), room.get("guestsIncluded", 1), cents(room, "extraGuestFee"))
        self.rooms.extend((self.hotel_count, *capacity))
        for plan in room["ratePlans"]:
            if "roomTypes" in plan and room["id"] not in plan["roomTypes"]:
                continue
            if plan["id"] in calendar.plan_prices:
                self.plan_prices[self.offer_count] = calendar.plan_prices[plan["id"]]
            adjustments = (scaled(plan, "adjustPercent", 1), cents(plan, "adjustPerNight"))
            fees = sum(cents(fee, "perGuestNight") for fee in plan.get("fees", ()))
            self.offers.extend((self.room_count, *adjustments, fees, plan.get("minNights", room.get("minNights", 1))))
            self.offer_count += 1
        self.room_count += 1


def read_tax(rule: Record) -> Tax:
    per_stay, per_guest, per_night, per_guest_night = (cents(rule, name) for name in FLAT_AMOUNTS)
    limits = (rule.get(name, NO_LIMIT) for name in ("maxNights", "exemptFromNights"))
    return Tax(scaled(rule, "percent", MILLION // 100), per_stay, per_guest, per_night, per_guest_night, *limits)


def read_taxes(settings: Record) -> list[list[Tax]]:
    for rules in settings["taxes"].values():
        for rule in rules:
            refuse_unknown("tax", rule)
    return [[read_tax(rule) for rule in rules if not rule.get("included")] for rules in settings["taxes"].values()]


def columns(packed: "array[int]", row_count: int, order: Integers) -> NDArray[Any]:
    return np.ascontiguousarray(np.asarray(packed).reshape(row_count, -1)[order].T)


def follow(parents: Integers, parent_order: Integers) -> tuple[Integers, Integers]:
    """The order that puts rows in the new order of their parents, and each row's parent after that."""
    moved = np.argsort(parent_order)[parents]
    order = np.argsort(moved, kind="stable")
    return order, moved[order]


def bookable_stays(left: NDArray[np.int16], min_nights: NDArray[np.int16]) -> NDArray[np.uint8]:
    stays = np.zeros(left.shape, np.uint8)
    for arrival in range(len(NIGHTS)):
        is_free = np.ones(left.shape[1], bool)
        for nights in range(1, min(LONGEST_STAY, RUN_NIGHTS - arrival % RUN_NIGHTS) + 1):
            is_free &= left[arrival + nights - 1] > 0
            stays[arrival] |= (is_free & (min_nights[arrival] <= nights)).astype(np.uint8) << nights
    return stays


def tabulate(catalog: Path) -> Inventory:
    settings, hotels = read_catalog(catalog)
    refuse_unknown("settings", settings)
    if settings["currency"] != "USD":
        raise SystemExit(f"The benchmark counts in cents, and the catalog is in {settings['currency']}")
    rows = Rows(settings)
    for hotel in hotels:
        rows.add_hotel(hotel)

    ids, longitudes, latitudes, regions = np.asarray(rows.hotels).reshape(rows.hotel_count, -1).T
    hotel_order = np.lexsort((latitudes, longitudes // STRIP))
    room_order, hotel_of_room = follow(np.asarray(rows.rooms).reshape(rows.room_count, -1)[:, 0], hotel_order)
    offer_order, room_of_offer = follow(np.asarray(rows.offers).reshape(rows.offer_count, -1)[:, 0], room_order)
    _, guests, included, extra_fee = columns(rows.rooms, rows.room_count, room_order)
    _, percent, per_night, guest_fee, plan_min_nights = columns(rows.offers, rows.offer_count, offer_order)
    prices, left, min_nights = (
        columns(c, rows.room_count, room_order) for c in (rows.prices, rows.left, rows.min_nights)
    )

    nightly = np.zeros((len(NIGHTS) + 1, rows.offer_count), np.int32)
    for night, price in enumerate(prices, 1):
        nightly[night] = np.maximum((price[room_of_offer] * (100 + percent) + 50) // 100 + per_night, 1)
    own = np.array(list(rows.plan_prices.values()), np.int32).reshape(-1, len(NIGHTS)).T
    owners = np.argsort(offer_order)[list(rows.plan_prices)]
    nightly[1:, owners] = np.where(own > 0, own, nightly[1:, owners])

    min_nights = min_nights[:, room_of_offer]
    min_nights = np.where(min_nights > 0, min_nights, plan_min_nights.astype(np.int16))
    adults = np.arange(1, MOST_ADULTS + 1)[:, None]
    surcharges = (np.maximum(adults - included, 0) * extra_fee)[:, room_of_offer] + adults * guest_fee
    return Inventory(
        service_fee=scaled(settings, "serviceFeePercent", MILLION // 100),
        taxes=read_taxes(settings),
        ids=sorted(ids.tolist()),
        ranks=np.argsort(np.argsort(ids))[hotel_order],
        longitudes=longitudes[hotel_order],
        latitudes=latitudes[hotel_order],
        regions=regions[hotel_order],
        hotel_of_room=hotel_of_room,
        guests=guests,
        rooms_left=left,
        room_of_offer=room_of_offer,
        surcharges=np.ascontiguousarray(surcharges, np.int32),
        stays=bookable_stays(left[:, room_of_offer], min_nights),
        sums=np.cumsum(nightly, axis=0, dtype=np.int32),
    )
