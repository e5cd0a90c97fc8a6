"""Seeded, procedural furniture with captions, and all that a new family is made from (docs/data.md).

It exists to train and to measure the networks. Nothing behind `generate` uses it.
"""

from t2s_lab.data.furniture.corpus import write_furniture
from t2s_lab.data.furniture.design import Design, Part, Style, Wording
from t2s_lab.data.furniture.families import FAMILIES, KINDS
from t2s_lab.data.furniture.solids import Rod, Slab, upright

__all__ = ["FAMILIES", "KINDS", "Design", "Part", "Rod", "Slab", "Style", "Wording", "upright", "write_furniture"]
