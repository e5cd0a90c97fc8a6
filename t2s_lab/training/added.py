"""What a user has added in this process. `extend.py` fills these tables, and the rest of training reads them."""

from collections.abc import Callable
from typing import Any

from torch import Tensor

Loss = Callable[[Any, Any], Tensor]  # from the stage and its batch

DEFAULTS: dict[str, Any] = {}  # of the added settings, such as {"my_prior.steps": 300}
LOSSES: dict[str, Loss] = {}  # by the setting that weighs each, such as "flow.my_loss_weight"
ORIGINS: dict[str, str] = {}  # where each stage, and each loss by its setting, was defined: "module:name"
