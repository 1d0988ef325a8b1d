"""The engines that a search for one room is compared with, each on a schema made for that search."""
