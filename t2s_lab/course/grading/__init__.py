"""From master notebooks to a class's handouts, and from its submissions to a sheet of marks."""
