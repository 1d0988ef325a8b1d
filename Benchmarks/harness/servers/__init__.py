"""Starts servers on loopback, and speaks to them."""
