"""The built-in families, a module each. A change to this list changes the corpus: see `corpus.EDITION`."""

from t2s_lab.data.furniture.families.seats import Seat
from t2s_lab.data.furniture.families.tables import Table

FAMILIES = (Seat, Table)
