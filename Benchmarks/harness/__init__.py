"""Checks the answers of stayedge and its peers, then times them. See Benchmarks/README.md."""
