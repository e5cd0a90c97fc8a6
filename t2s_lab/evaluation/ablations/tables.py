"""The tables: which rows and metrics each shows, and what the papers printed for the same row."""

from collections.abc import Mapping
from typing import NamedTuple

from t2s_lab.errors import InputError
from t2s_lab.evaluation.report import METRICS, Metric

COLUMNS = METRICS | {
    "part_color": Metric("Part colour", True),
    "shape_claims": Metric("Shape claims", True),
    "r_precision_1": Metric("R-precision 1", True),
    "r_precision_2": Metric("R-precision 2", True),
    "followed": Metric("Followed", True),
    "geometry_kept": Metric("IoU across a colour edit", True),
    "color_change": Metric("Colour change across a shape edit", False),
}


class Layout(NamedTuple):
    title: str
    metrics: tuple[str, ...]
    rows: Mapping[str, str]  # each row's label
    printed_metrics: tuple[str, ...] = ()
    printed: Mapping[str, str] = {}  # a row's figures in the paper, in its own units and without their spreads


TABLES = {
    "models": Layout(
        "Liu et al., Table 1",
        ("iou", "inception_score", "emd", "error", "fpd", "r_precision", "whole"),
        {
            "text2shape": "Text2Shape's GAN",
            "stage1": "Stage I",
            "v0": "v0",
            "v1": "v1",
            "imle_cyclic": "Implicit, IMLE",
            "shipped_implicit": "Shipped default",
            "real": "Real shapes",
        },
        ("iou", "inception_score", "emd", "error"),
        {"text2shape": "9.64 1.96 0.4443 2.63", "imle_cyclic": "12.21 1.97 0.2071 2.52"},
    ),
    "stages": Layout(
        "Fukamizu et al., Table 1",
        ("accuracy", "embedding_mse", "fpd", "faithfulness", "part_color", "whole"),
        {
            "warm_start": "Warm start, no critic",
            "text2shape": "With Text2Shape's critic",
            "tiled": "With the tiled critic",
            "stage1": "Stage I",
            "v0": "v0",
            "v1": "v1",
            "real": "Real shapes",
        },
        ("accuracy", "embedding_mse"),
        {"v0": "0.97 0.156", "v1": "0.98 0.141", "real": "1.0 0.153"},
    ),
    "components": Layout(
        "Liu et al., Table 2",
        ("iou", "ps", "fpd", "emd", "r_precision", "part_color", "whole"),
        {
            "no_autoencoder": "Without AE",
            "coupled": "+AE",
            "decoupled": "+decoupled decoders",
            "wlst": "+WLST",
            "cyclic": "+cyclic loss",
        },
        ("iou", "ps", "fpd"),
        {
            "no_autoencoder": "0.03 1.01 67.37",
            "coupled": "12.04 2.95 35.05",
            "decoupled": "12.00 3.16 31.09",
            "wlst": "12.24 3.21 30.34",
            "cyclic": "12.33 3.26 30.80",
        },
    ),
    "priors": Layout(
        "Liu et al., Table 3",
        ("ps", "fpd", "r_precision", "faithfulness", "part_color", "whole"),
        {
            "latent_gan": "Latent GAN",
            "fc_imle": "FC IMLE",
            "shape_imle": "Shape IMLE, no WLST or cyclic loss",
            "imle_wlst": "+WLST",
            "imle_cyclic": "+cyclic loss",
            "imle_wordless": "The last, with the words withheld",
            "flow": "Our flow in place of IMLE",
        },
        ("ps", "fpd", "r_precision"),
        {
            "latent_gan": "3.31 30.70 21.20",
            "fc_imle": "2.93 29.53 25.97",
            "shape_imle": "3.39 29.65 27.60",
            "imle_wlst": "3.39 28.41 34.37",
            "imle_cyclic": "3.45 27.26 40.71",
        },
    ),
    "labels": Layout(
        "A flow against IMLE, with labels and without",
        ("whole", "shape_claims", "iou"),
        {
            "imle_wordless": "IMLE, no labels",
            "flow_wordless": "Flow, no labels",
            "labeled_imle": "IMLE, labels",
            "labeled_flow": "Flow, labels",
        },
    ),
    "edits": Layout(
        "Liu et al., Table 4",
        ("ps", "fpd", "r_precision_1", "r_precision_2", "followed", "geometry_kept", "color_change"),
        {
            "edit_baseline1": "Baseline 1",
            "edit_baseline2": "Baseline 2",
            "edit_baseline3": "Baseline 3",
            "edit_cyclic": "Two-way cyclic loss",
            "edit_none": "No edit at all",
        },
        ("ps", "fpd", "r_precision_1", "r_precision_2"),
        {
            "edit_baseline1": "2.80 31.70 36.00 48.67",
            "edit_baseline2": "2.73 33.77 43.33 52.00",
            "edit_baseline3": "2.75 35.74 42.66 56.67",
            "edit_cyclic": "2.76 32.03 58.00 67.33",
        },
    ),
}


def layout_of(table: str) -> Layout:
    if table not in TABLES:
        raise InputError(f"there is no table called {table!r}: choose from {', '.join(TABLES)}")
    return TABLES[table]
