"""Grids, meshes and pictures. Nothing here needs torch."""
