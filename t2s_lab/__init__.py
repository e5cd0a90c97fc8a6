"""Turn a sentence into a coloured 3D chair or table."""
