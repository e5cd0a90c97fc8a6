"""Shapes with captions: the built-in furniture, Text2Shape and your own meshes, as one data set type."""
