"""The papers' findings, each as one row beating another on one metric, and whether our scores bear them out."""

from typing import NamedTuple

from t2s_lab.evaluation.ablations.results import Markdown, Results, Score, markdown_table
from t2s_lab.evaluation.ablations.tables import COLUMNS

CRITICAL_T = 4.303  # Student's t for three pairs, two-sided at 5%


class Finding(NamedTuple):
    claim: str
    better: str  # the row that the claim favours
    worse: str
    metrics: tuple[str, ...]


FINDINGS = {
    "models": [
        Finding(
            "The implicit model beats Text2Shape",
            "imle_cyclic",
            "text2shape",
            ("iou", "inception_score", "emd", "error"),
        ),
    ],
    "stages": [
        Finding("Tiling the text in the critic helps", "stage1", "text2shape", ("embedding_mse",)),
        Finding("Stage II improves on Stage I", "v1", "stage1", ("fpd",)),
        Finding("v1 beats v0", "v1", "v0", ("accuracy", "embedding_mse")),
    ],
    "components": [
        Finding("The auto-encoder is crucial", "coupled", "no_autoencoder", ("iou", "ps", "fpd")),
        Finding("Decoupled decoders help", "decoupled", "coupled", ("ps", "fpd")),
        Finding("The WLST helps", "wlst", "decoupled", ("iou", "ps", "fpd")),
        Finding("The cyclic loss helps", "cyclic", "wlst", ("iou", "ps")),
    ],
    "priors": [
        Finding("Shape IMLE beats a latent GAN", "shape_imle", "latent_gan", ("ps", "fpd", "r_precision")),
        Finding("Shape IMLE beats FC IMLE", "shape_imle", "fc_imle", ("ps", "r_precision")),
        Finding("The WLST helps", "imle_wlst", "shape_imle", ("fpd", "r_precision")),
        Finding("The cyclic loss helps", "imle_cyclic", "imle_wlst", ("fpd", "r_precision")),
        Finding("Ours: a flow beats IMLE", "flow", "imle_cyclic", ("fpd", "r_precision", "whole")),
    ],
    "edits": [
        Finding(
            "Baseline 2 keeps more than baseline 1",
            "edit_baseline2",
            "edit_baseline1",
            ("r_precision_1", "r_precision_2"),
        ),
        Finding(
            "The cyclic loss keeps more than baseline 3",
            "edit_cyclic",
            "edit_baseline3",
            ("r_precision_1", "r_precision_2"),
        ),
        Finding("Ours: pairs beat the cyclic loss", "edit_paired", "edit_cyclic", ("followed", "kept")),
    ],
    "attention": [
        Finding("End-to-end training gives truer maps", "attention_end_to_end", "attention_staged", ("auc",)),
        Finding("Ours: the attention loss gives truer maps", "attention_taught", "attention_staged", ("auc",)),
    ],
}


def verdict(better: Score, worse: Score, higher_is_better: bool) -> str:
    """A paired t-test over the sampling seeds. It knows nothing of how a second training run would differ."""
    gains = Score([a - b if higher_is_better else b - a for a, b in zip(better.values, worse.values, strict=True)])
    if abs(gains.mean) <= CRITICAL_T * gains.spread / len(gains.values) ** 0.5:
        return "not shown"
    return "holds" if gains.mean > 0 else "reversed"


def findings_table(results: Results, table: str) -> Markdown:
    """For each finding about a table, the metrics on which it holds, is not shown or is reversed."""
    kinds, rows = ("holds", "not shown", "reversed"), []
    for claim, better, worse, metrics in FINDINGS[table]:
        verdicts = {
            COLUMNS[metric].label: verdict(
                results.score(better, metric), results.score(worse, metric), COLUMNS[metric].higher_is_better
            )
            for metric in metrics
        }
        rows.append([claim, *(", ".join(name for name in verdicts if verdicts[name] == kind) for kind in kinds)])
    return markdown_table(["Finding", "Holds on", "No clear difference on", "Reversed on"], rows)
