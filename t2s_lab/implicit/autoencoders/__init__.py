"""The forms of the auto-encoder, behind one interface."""
