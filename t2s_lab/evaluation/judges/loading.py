"""The judges for a data set: shipped, cached or newly trained."""

from pathlib import Path

from filelock import FileLock

from t2s_lab.data.dataset import Dataset
from t2s_lab.errors import InputError
from t2s_lab.evaluation.judges.panel import FORMAT, SHIPPED, Judges, read_judges
from t2s_lab.storage.files import cache_dir


def judges_file(corpus: str) -> Path:
    """Only the judges of seats and tables ship."""
    return SHIPPED if corpus == "seats-and-tables" else cache_dir() / f"judges-{FORMAT}-{corpus}.safetensors"


def load_judges(dataset: Dataset | None = None, corpus: str = "seats-and-tables") -> Judges:
    """The judges of a built-in corpus, or a data set's own, which are trained on first use."""
    if dataset is None:
        if not judges_file(corpus).exists():
            raise InputError(
                f"there are no judges of {corpus}: train them with python -m t2s_lab.evaluation.judges {corpus}"
            )
        return read_judges(judges_file(corpus))
    path = cache_dir() / f"judges-{FORMAT}-{dataset.fingerprint}.safetensors"
    path.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{path}.lock"):
        if not path.exists():
            from t2s_lab.evaluation.judges.training import train_judges  # Accelerate is slow to import

            train_judges(dataset).save(path)
    return read_judges(path)
