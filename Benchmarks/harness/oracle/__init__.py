"""The right answer to a request, by the manual, with NumPy and no index."""
