"""The `recommended` score as docs/ranking.md gives it, with the default weights and no point to be near.

Scores are shown to five decimals, so each part is rounded to a unit of that size.
"""

import numpy as np
from numpy.typing import NDArray

from .geometry import DEGREE
from .table import MILLION, Integers

POINT = 100_000
TOP_SCORE = 100 * POINT
RATING, POPULARITY, VALUE, TEXT = 25 * POINT, 30 * POINT, 20 * POINT, 10 * POINT

NO_RATING = -1
RATING_SCALE = 5 * MILLION
PRIOR_REVIEWS, PRIOR_SHARE = 8, 4.25 / 5

FEWEST_COMPARABLE = 64
SQUARES = (DEGREE // 20, DEGREE, 1000 * DEGREE)
# Medians move in steps of 26%, three to a doubling. These are the steps' edges in cents; a median is mid-step.
STEPS = np.array([0, *((start << doublings) // 4000 for doublings in range(32) for start in (4883, 6152, 7751))])


def rounded(values: NDArray[np.float64]) -> Integers:
    return np.floor(values + 0.5).astype(np.int64)


def merits(ratings: Integers, reviews: Integers) -> Integers:
    """The `rating` and `popularity` parts, which no query changes. The generator counts every rating's reviews."""
    counted = np.where(ratings == NO_RATING, 0, reviews)
    quality = ((counted * ratings / RATING_SCALE + PRIOR_REVIEWS * PRIOR_SHARE) / (counted + PRIOR_REVIEWS)) ** 4
    return rounded(RATING * quality) + rounded(POPULARITY * quality * reviews / (reviews + 100))


def usual_prices(columns: dict[str, Integers]) -> Integers:
    """For each listing, the median price of its size in the smallest square that has enough of them.

    The last resort of a tiny catalog is left out, so scores can be checked only among a thousand listings or more.
    """
    prices = columns["price"]
    size = np.digitize(columns["guests"], [3, 5])
    medians = np.zeros(len(prices), np.int64)
    for side in SQUARES:
        east, north = (columns["longitude"] + 180 * DEGREE) // side, (columns["latitude"] + 90 * DEGREE) // side
        _, group, counts = np.unique(north << 32 | east << 2 | size, return_inverse=True, return_counts=True)
        middles = prices[np.lexsort((prices, group))][np.cumsum(counts) - counts + counts // 2]
        medians = np.where((medians == 0) & (counts[group] >= FEWEST_COMPARABLE), middles[group], medians)
    step = np.searchsorted(STEPS, medians, side="right") - 1
    usual: Integers = (STEPS[step] + STEPS[step + 1]) // 2
    return usual


def value_parts(usual: Integers, costs: Integers, nights: int) -> Integers:
    """`costs` are for all the nights."""
    return rounded(VALUE * usual * nights / (usual * nights + costs))


def text_parts(words_in_title: Integers, word_count: int) -> Integers:
    return words_in_title * (TEXT // word_count)
