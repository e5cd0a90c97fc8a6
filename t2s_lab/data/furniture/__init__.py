"""The built-in corpus: seeded, procedural chairs and tables with captions.

It exists to train and to measure the networks. Nothing behind `generate` uses it.
"""
