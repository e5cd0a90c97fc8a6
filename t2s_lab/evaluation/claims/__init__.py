"""Geometric checks: what a caption claims, and whether a grid bears it out."""
