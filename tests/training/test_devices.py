"""The GPU's path through the code. Torch's meta device stands in for one: it has no values, so it refuses whatever
would make a GPU wait, and most operations that mix devices."""

import pytest
import torch
from accelerate.utils import send_to_device

from t2s_lab.implicit.autoencoders.patches import PatchEncoder
from t2s_lab.implicit.priors.table import PRIORS
from t2s_lab.inference.networks import BUILDERS, Networks
from t2s_lab.layers.latent import Latent
from t2s_lab.training.batches import Steps
from t2s_lab.training.order import ALL_KINDS_ONLY, STAGES
from t2s_lab.training.start import open_run

META = torch.device("meta")


def move_tensors(holder):
    for name, value in vars(holder).items():
        if isinstance(value, torch.Tensor | Latent | torch.device):
            setattr(holder, name, META if isinstance(value, torch.device) else value.to(META))


@pytest.mark.slow
@pytest.mark.parametrize(
    "name", [name for name in STAGES if name not in (*ALL_KINDS_ONLY, "connectivity")]
)  # the last examines shapes on the CPU
def test_a_step_never_waits_for_the_device(tmp_path, name):
    start = "default" if "autoencoder" in (name, *STAGES[name][1]) else "voxel-gan"
    run, dataset = open_run(tmp_path / "run", "tiny", None, start, {"shapes": 24, "flow.contradicted": 0.1})
    networks = Networks(run.settings.model, run.folder)
    stage = STAGES[name][0](networks, dataset, run.settings)
    for network in {*BUILDERS, *PRIORS} - {"bert"}:
        if networks.path(network):
            getattr(networks, network).to(META)
    for holder in stage.to(META), networks, getattr(stage, "contradictions", stage):
        move_tensors(holder)
    for stage.step in range(3):  # a whole round of a GAN's turns
        _, batch = Steps(stage.draw, 0, name, 0)[stage.step]
        loss = sum(stage(send_to_device(torch.utils.data.default_convert(batch), META), 0.5).values())
        loss.backward()
        assert loss.is_meta


def test_the_encoder_finds_the_same_whether_it_skips_empty_blocks_or_not():
    torch.manual_seed(0)
    encoder, alpha = PatchEncoder(16, 8), torch.rand(2, 64, 64, 64) * (torch.rand(2, 64, 64, 64) < 0.01)
    torch.testing.assert_close(encoder.read_used_blocks(alpha), encoder.read_every_block(alpha))
