"""The engines that stayedge is compared with, each on a schema made for the benchmark's queries."""
