"""The grammar that every family shares: from a design to a caption, with its labels."""
