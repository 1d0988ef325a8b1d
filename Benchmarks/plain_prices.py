"""What a stay costs, by the manual and with no index, for the benchmarks to hold answers to."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from functools import cached_property
from pathlib import Path
from typing import Any

Record = dict[str, Any]
WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")


def read_catalog(path: Path) -> tuple[Record, Iterator[Record]]:
    """The settings and the listings of a generated catalog, which has a line for each."""
    lines = path.open()
    settings = json.loads(next(lines) + "]}", parse_float=Decimal)
    return settings, (json.loads(line.rstrip(",\n"), parse_float=Decimal) for line in lines if line.startswith("{"))


@dataclass(frozen=True)
class Visit:
    """Some adults, on fixed dates."""

    check_in: date
    nights: int
    adults: int

    @cached_property
    def days(self) -> list[date]:
        return [self.check_in + timedelta(n) for n in range(self.nights + 1)]

    @property
    def query(self) -> str:
        return f"checkIn={self.check_in}&checkOut={self.days[-1]}&minGuests={self.adults}"


class PlainTariff:
    """One listing of a catalog that has no time zone."""

    def __init__(self, settings: Record, listing: Record) -> None:
        self.settings, self.terms = settings, listing
        self.currency = str(listing.get("currency", settings["currency"]))
        self.unit = Decimal(1) if self.currency == "JPY" else Decimal("0.01")

    def entries(self, day: date) -> list[Record]:
        text, weekday = str(day), WEEKDAYS[day.weekday()]
        return [
            entry
            for entry in self.terms.get("calendar", ())
            if entry["startDate"] <= text < entry["endDate"] and weekday in entry.get("weekdays", WEEKDAYS)
        ]

    def rules(self, day: date) -> Record:
        """The generator writes a flag only when it is true, so the later entry always wins."""
        return {name: value for entry in self.entries(day) for name, value in entry.items()}

    def total(self, visit: Visit) -> Decimal | None:
        """In the listing's own currency; None if the stay cannot be booked."""
        terms = self.terms
        if visit.adults > min(terms["guests"], terms.get("maxAdults", visit.adults)):
            return None
        days = [self.rules(day) for day in visit.days]
        if not self.is_open(visit, days):
            return None
        off = max(0, terms.get("guestsIncluded", 1) - visit.adults) * terms.get("fewerGuestsDiscount", 0)
        prices = [
            max(self.unit, self.price(day, rules) - off) for day, rules in zip(visit.days, days[:-1], strict=False)
        ]
        discounted = sum(prices) - self.share(sum(prices), terms.get("weeklyDiscountPercent", 0) * (visit.nights >= 7))
        rent = discounted - min(discounted, self.best_promotion(visit, prices, discounted))
        extra = max(0, visit.adults - terms.get("guestsIncluded", 1)) * visit.nights * terms.get("extraGuestFee", 0)
        fees = self.charges([*self.settings.get("fees", ()), *terms.get("fees", ())], rent, visit)
        subtotal: Decimal = rent + extra + terms.get("cleaningFee", 0) + fees
        taxes = self.charges(self.settings["taxes"][terms["taxRegion"]], subtotal, visit)
        return subtotal + self.share(subtotal, self.settings["serviceFeePercent"]) + taxes

    def is_open(self, visit: Visit, days: list[Record]) -> bool:
        arrival, gap = self.terms | days[0], self.terms.get("turnoverNights", 0)
        around = [visit.check_in + timedelta(n) for n in (*range(-gap, 0), *range(visit.nights, visit.nights + gap))]
        return (
            not any(night.get("blocked") or night.get("minNightsThrough", 1) > visit.nights for night in days[:-1])
            and arrival.get("minNights", 1) <= visit.nights <= arrival.get("maxNights", visit.nights)
            and not (arrival.get("noCheckIn") or days[-1].get("noCheckOut"))
            and str(visit.days[-1]) <= self.terms.get("bookableUntil", "9")
            and not any(self.rules(day).get("blocked") for day in around)
        )

    def price(self, day: date, rules: Record) -> Decimal:
        weekend = self.terms.get("weekendPrice") if day.weekday() in (4, 5) else None
        return Decimal(rules.get("price") or weekend or self.terms["pricePerNight"])

    def best_promotion(self, visit: Visit, prices: list[Decimal], base: Decimal) -> Decimal:
        amounts = [
            self.share(base, rule.get("percent", 0))
            + rule.get("amount", 0)
            + sum(sorted(prices)[: rule.get("freeNights", 0)])
            for rule in (*self.settings.get("promotions", ()), *self.terms.get("promotions", ()))
            if "code" not in rule
            and visit.nights >= rule.get("minNights", 1)
            and rule.get("startDate", "0") <= str(visit.check_in) < rule.get("endDate", "9")
        ]
        return Decimal(max(amounts, default=0))

    def charges(self, rules: list[Record], base: Decimal, visit: Visit) -> Decimal:
        amounts = [
            self.share(base, rule.get("percent", 0))
            + rule.get("perStay", 0)
            + rule.get("perGuest", 0) * visit.adults
            + (rule.get("perNight", 0) + rule.get("perGuestNight", 0) * visit.adults)
            * min(visit.nights, rule.get("maxNights", 365))
            for rule in rules
            if not rule.get("included") and visit.nights < rule.get("exemptFromNights", 366)
        ]
        return Decimal(sum(amounts))

    def share(self, amount: Decimal | int, percent: Decimal | int) -> Decimal:
        return (Decimal(amount) * percent / 100).quantize(self.unit, ROUND_HALF_UP)

    def in_dollars(self, total: Decimal) -> Decimal:
        rate = self.settings.get("exchangeRates", {}).get(self.currency, 1)
        return Decimal(int(Fraction(total) / Fraction(rate) * 100 + Fraction(1, 2))) / 100
