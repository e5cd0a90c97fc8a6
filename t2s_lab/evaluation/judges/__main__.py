"""`python -m t2s_lab.evaluation.judges` trains the shipped judges again, on the default run's corpus."""

from t2s_lab.evaluation.judges.panel import SHIPPED
from t2s_lab.evaluation.judges.training import train_judges
from t2s_lab.training.settings import Settings
from t2s_lab.training.start import load_data

if __name__ == "__main__":
    train_judges(load_data(None, Settings())).save(SHIPPED)
    print(SHIPPED)
