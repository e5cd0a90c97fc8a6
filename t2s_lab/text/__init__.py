"""From a caption to features: a BERT, and the heads that are trained on it."""
