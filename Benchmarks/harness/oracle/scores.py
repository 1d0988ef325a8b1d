"""The `recommended` score of docs/ranking.md, with the default weights, in dollars, and with no point to be near.

Scores are shown to five decimals, so each part is rounded to a unit of that size.
"""

import numpy as np
from numpy.typing import NDArray

from ..requests.geometry import Integers
from .inventory import MILLION, Inventory

POINT = 100_000
TOP_SCORE = 100 * POINT
RATING, POPULARITY, VALUE = 25 * POINT, 30 * POINT, 20 * POINT
PRIOR_REVIEWS, PRIOR_SHARE = 8, 4.25 / 5


def rounded(values: NDArray[np.float64]) -> Integers:
    return np.floor(values + 0.5).astype(np.int64)


def merits(inventory: Inventory, rows: Integers | slice) -> Integers:
    """The `rating` and `popularity` parts, which no query changes. The generator rates all that has reviews."""
    ratings, reviews = inventory.columns["rating"][rows], inventory.columns["reviewCount"][rows]
    quality = ((reviews * ratings / (5 * MILLION) + PRIOR_REVIEWS * PRIOR_SHARE) / (reviews + PRIOR_REVIEWS)) ** 4
    return rounded(RATING * quality) + rounded(POPULARITY * quality * reviews / (reviews + 100))


def usual_prices(inventory: Inventory, rows: Integers | slice) -> Integers:
    return np.array([100_00, 150_00, 250_00])[np.digitize(inventory.columns["guests"][rows], [3, 5])]


def scores(inventory: Inventory, rows: Integers, costs: Integers, nights: int) -> Integers:
    usual = usual_prices(inventory, rows) * nights
    return merits(inventory, rows) + rounded(VALUE / (1 + np.sqrt(costs / usual)))
