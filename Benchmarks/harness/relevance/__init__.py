"""How good the order is, on real cities. See docs/ranking-quality.md."""
