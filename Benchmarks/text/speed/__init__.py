"""The time of a forgiving search, beside an exact one and beside other engines."""
