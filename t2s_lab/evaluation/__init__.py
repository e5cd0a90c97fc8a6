"""Measurements of shapes and models."""
