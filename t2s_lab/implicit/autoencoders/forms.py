"""The auto-encoders, by the name that `model.form` gives."""

from t2s_lab.implicit.autoencoders.coupled import CoupledAutoEncoder
from t2s_lab.implicit.autoencoders.mlp import MlpAutoEncoder
from t2s_lab.implicit.autoencoders.palette import PaletteAutoEncoder
from t2s_lab.implicit.autoencoders.triplane import TriplaneAutoEncoder

FORMS: dict[str, type[PaletteAutoEncoder | TriplaneAutoEncoder | MlpAutoEncoder | CoupledAutoEncoder]] = {
    "palette": PaletteAutoEncoder,
    "triplane": TriplaneAutoEncoder,
    "mlp": MlpAutoEncoder,
    "coupled": CoupledAutoEncoder,
}
