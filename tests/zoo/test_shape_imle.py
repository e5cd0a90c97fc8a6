"""Liu et al.'s model: the shipped one, and its recipe."""

import numpy as np
import pytest
import torch

import t2s_lab
from t2s_lab.cli import main
from t2s_lab.data.dataset import write_dataset
from t2s_lab.data.furniture.corpus import furniture
from t2s_lab.evaluation.claims.faithfulness import is_whole, solid
from t2s_lab.evaluation.claims.parsing import read_claims
from t2s_lab.geometry.grid import filled
from t2s_lab.storage.model_folder import find_model, read_config
from t2s_lab.training.overrides import flatten, preset
from t2s_lab.training.run import Run

TWO_COLORS = "a table with a {} top and {} legs"
STAGES = "autoencoder", "text", "joint", "coloring", "imle", "manipulation"


@pytest.fixture(scope="module")
def paper(pytestconfig):
    return t2s_lab.load("shape-imle", device="cuda" if pytestconfig.option.pretend_cuda else "cpu")


def bears_out(shape):
    body = solid(shape.voxels())
    return all(map(body.bears_out, read_claims(shape.caption)))


def test_it_was_trained_by_its_preset_with_no_labels_flow_or_pairs():
    folder, recipe = find_model("shape-imle"), preset("shape-imle")
    config, stored = read_config(folder)
    assert config == recipe.model and not config.attributes and not stored["settings"]["labels"]
    assert {path.stem for path in folder.glob("*.safetensors")} == {"autoencoder", "text", "imle", "manipulation"}
    for name, value in flatten(recipe).items():
        if name.partition(".")[0] in STAGES:
            assert np.array_equal(stored["settings"][name], value), name


def test_colours_land_on_their_parts(paper):
    captions = [TWO_COLORS.format(*pair) for pair in [("white", "black"), ("black", "white"), ("red", "blue")]] * 3
    shapes = [paper.generate(caption, seed) for seed, caption in enumerate(captions)]
    assert sum(map(bears_out, shapes)) >= 8


def test_the_decoders_read_the_words_unless_told_not_to(paper):
    shape = paper.generate(TWO_COLORS.format("white", "black"))
    wordless = paper.generate(shape.caption, wlst=False)
    assert torch.equal(shape.latent, wordless.latent) and (shape.voxels() != wordless.voxels()).any()
    swapped = paper.decode(shape.split_latent, shape.caption, TWO_COLORS.format("black", "white")).grid(64)
    inside = filled(swapped)
    assert abs(swapped[inside, :3].astype(int) - shape.voxels()[inside, :3]).mean() > 50


def test_seeds_choose_among_whole_shapes_and_the_colours_that_a_caption_leaves_open(paper):
    grids = [shape.voxels() for shape in paper.sample("a chair", 12)]
    assert sum(map(is_whole, grids)) >= 9
    assert np.std([grid[filled(grid)][:, :3].mean(0) for grid in grids], 0).mean() > 20


def test_a_shape_stays_wordless_through_edits_and_files(paper, tmp_path):
    shape = paper.generate(TWO_COLORS.format("white", "black"), wlst=False)
    assert (paper.open(shape.save(tmp_path / "table.t2s")).voxels() == shape.voxels()).all()
    assert not paper.edit(shape, TWO_COLORS.format("red", "black")).wlst
    main(["generate", shape.caption, "--model", "shape-imle", "--no-wlst", "-o", str(tmp_path / "cli.t2s")])
    assert not paper.open(tmp_path / "cli.t2s").wlst


def test_a_colour_edit_holds_the_surface_still_unless_it_runs_as_published(paper):
    shape = paper.generate("a white round table with four legs")
    edited = paper.edit(shape, "a green round table with four legs")
    assert torch.equal(edited.shape_latent, shape.shape_latent) and bears_out(edited)
    published = paper.edit(shape, edited.caption, as_published=True)
    assert not torch.equal(published.shape_latent, shape.shape_latent)


@pytest.mark.slow
def test_withheld_labels_and_absent_ones_train_the_same_weights(tmp_path):
    """So no label reaches the preset, and `train all` takes its recipe for data that has none."""
    bare = furniture(12).unlabeled()
    write_dataset(tmp_path, "bare", ((record, bare.voxels(index)) for index, record in enumerate(bare.records)))
    settings = {f"{name}.{key}": 2 for name in STAGES for key in ("steps", "batch_size")}
    settings |= {"shapes": 12, "flow.steps": 0, "model.width": 16}
    ours = t2s_lab.train("all", tmp_path / "preset", preset="shape-imle", settings=settings, cpu=True)
    same = {name: value for name, value in flatten(Run.open(ours).settings).items() if name.partition(".")[0] in STAGES}
    theirs = t2s_lab.train("all", tmp_path / "bare", data=tmp_path, settings=same | settings, cpu=True)
    for name in "autoencoder", "text", "imle", "manipulation":
        assert len({t2s_lab.load(folder).networks.checksum(name) for folder in (ours, theirs)}) == 1, name

    before, after = (t2s_lab.load(each).networks.autoencoder.state_dict() for each in (ours / "before-coloring", ours))
    assert {name.partition(".")[0] for name in after if not torch.equal(before[name], after[name])} == {"color_decoder"}
