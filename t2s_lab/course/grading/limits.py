"""What one submission may use."""

from dataclasses import dataclass

from t2s_lab.errors import InputError


@dataclass(frozen=True)
class Limits:
    total: float = 900  # seconds for a submission
    step: float = 120  # seconds for a statement or a check
    memory: float = 4000  # MB

    def __post_init__(self) -> None:
        if not (self.total > 0 and self.step > 0 and self.memory > 0):
            raise InputError("the limits on time and memory must be above zero")
