"""One training loop, with a stage in each file."""
