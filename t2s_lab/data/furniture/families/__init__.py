"""The built-in families, a module each. A change to either list changes its corpus: see `corpus.EDITION`."""

from t2s_lab.data.furniture.design import Design
from t2s_lab.data.furniture.families.beds import Bed
from t2s_lab.data.furniture.families.cabinets import Cabinet
from t2s_lab.data.furniture.families.lamps import Lamp
from t2s_lab.data.furniture.families.seats import Seat
from t2s_lab.data.furniture.families.shelves import Shelves
from t2s_lab.data.furniture.families.shop import ShopSeat, ShopTable
from t2s_lab.data.furniture.families.tables import Table
from t2s_lab.data.furniture.families.vases import Vase

FAMILIES = (Seat, Table)  # the papers' two categories

# Those of the corpus of all kinds, each with its share of the shapes
KINDS: dict[type[Design], float] = {
    ShopSeat: 0.27,
    ShopTable: 0.23,
    Bed: 0.10,
    Cabinet: 0.12,
    Shelves: 0.09,
    Lamp: 0.10,
    Vase: 0.09,
}
