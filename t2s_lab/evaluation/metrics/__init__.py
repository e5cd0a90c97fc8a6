"""Both papers' metrics, as plain functions of arrays."""
