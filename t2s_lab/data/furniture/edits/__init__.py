"""True edits: a design with one thing changed, and how its caption would change."""
