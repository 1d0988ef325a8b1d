"""The groups of work that a run can choose from."""
