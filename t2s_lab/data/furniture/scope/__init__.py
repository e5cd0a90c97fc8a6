"""Requests for the seven kinds and for everything else, from which a model learns what it cannot make.

The word lists were written by a language model. They are training data: nothing looks a user's words up in them.
"""
