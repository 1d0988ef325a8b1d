"""Measures `q`: how relevant its answers are in real cities, and how fast in a large catalog."""
