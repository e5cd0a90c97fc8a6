"""Versioned files: tensors, model folders and saved shapes, written so that a failure loses nothing."""
