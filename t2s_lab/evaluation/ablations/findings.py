"""The papers' findings, each as one row beating another on some metrics, and whether our scores bear them out."""

from typing import NamedTuple

from t2s_lab.evaluation.ablations.bootstrap import Score
from t2s_lab.evaluation.ablations.results import Markdown, Results, heading, markdown_table
from t2s_lab.evaluation.ablations.tables import COLUMNS, layout_of


class Finding(NamedTuple):
    claim: str
    better: str  # the row that the claim favours
    worse: str
    metrics: tuple[str, ...]


GEOMETRY = ("whole", "shape_claims")
WHAT_STAYS = ("r_precision_1", "r_precision_2", "geometry_kept", "color_change")
FINDINGS = {
    "models": [
        Finding(
            "The implicit model beats Text2Shape",
            "imle_cyclic",
            "text2shape",
            ("iou", "inception_score", "emd", "error"),
        ),
        Finding("Ours: the implicit model beats the voxel GAN", "imle_cyclic", "v1", ("iou", "emd", "fpd", "whole")),
    ],
    "stages": [
        Finding("The critic improves on the warm start", "tiled", "warm_start", ("fpd",)),
        Finding("Tiling the text in the critic helps", "tiled", "text2shape", ("embedding_mse", "fpd")),
        Finding("Stage II improves on Stage I", "v1", "stage1", ("fpd",)),
        Finding("v1 beats v0", "v1", "v0", ("accuracy", "embedding_mse")),
    ],
    "components": [
        Finding("The auto-encoder is crucial", "coupled", "no_autoencoder", ("iou", "ps", "fpd")),
        Finding("Decoupled decoders help", "decoupled", "coupled", ("ps", "fpd")),
        Finding("The WLST helps", "wlst", "decoupled", ("iou", "ps", "fpd", "part_color")),
        Finding("The cyclic loss helps", "cyclic", "wlst", ("iou", "ps", "fpd", "r_precision")),
    ],
    "priors": [
        Finding("Shape IMLE beats a latent GAN", "imle_cyclic", "latent_gan", ("ps", "fpd", "r_precision")),
        Finding("Shape IMLE beats FC IMLE", "imle_cyclic", "fc_imle", ("ps", "r_precision")),
        Finding("The WLST helps", "imle_wlst", "shape_imle", ("fpd", "r_precision", "part_color")),
        Finding("The cyclic loss helps", "imle_cyclic", "imle_wlst", ("fpd", "r_precision")),
        Finding("Ours: the decoders use the words", "imle_cyclic", "imle_wordless", ("part_color",)),
        Finding("Ours: a flow beats IMLE", "flow", "imle_cyclic", ("fpd", "r_precision", "whole")),
    ],
    "labels": [
        Finding("Ours: without labels, a flow beats IMLE", "flow_wordless", "imle_wordless", GEOMETRY),
        Finding("Ours: with labels, a flow beats IMLE", "labeled_flow", "labeled_imle", GEOMETRY),
        Finding("Ours: labels help IMLE", "labeled_imle", "imle_wordless", GEOMETRY),
        Finding("Ours: labels help the flow", "labeled_flow", "flow_wordless", GEOMETRY),
    ],
    "edits": [
        Finding("Baseline 2 keeps more than baseline 1", "edit_baseline2", "edit_baseline1", WHAT_STAYS),
        Finding("The cyclic loss keeps more than baseline 3", "edit_cyclic", "edit_baseline3", WHAT_STAYS),
        Finding("Ours: it also follows more edits", "edit_cyclic", "edit_baseline3", ("followed",)),
    ],
}


def verdict(difference: Score, higher_is_better: bool) -> str:
    """Whether the interval lies wholly to one side of zero. It knows nothing of how a second training would differ."""
    if abs(difference.mean) <= difference.margin:
        return "not shown"
    return "holds" if (difference.mean > 0) == higher_is_better else "reversed"


def findings_table(results: Results, table: str) -> Markdown:
    """For each finding about a table, the favoured row's score minus its rival's, with the 95% interval."""
    layout_of(table)
    lines = []
    for claim, better, worse, metrics in FINDINGS[table]:
        scored = [metric for metric in metrics if results.has(better, metric) and results.has(worse, metric)]
        for metric in scored:
            difference = results.difference(better, worse, metric)
            outcome = verdict(difference, COLUMNS[metric].higher_is_better)
            lines.append([claim if metric == scored[0] else "", heading(metric), str(difference), outcome])
        if not scored:
            lines.append([claim, "", "", "not run"])
    return markdown_table(["Finding", "Metric", "Difference", "Verdict"], lines)
