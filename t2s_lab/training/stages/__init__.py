"""The stages of training, one to a file."""
