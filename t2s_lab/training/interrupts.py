"""Holding back Ctrl-C, a notebook's stop button and SIGTERM until the step in hand is whole and can be saved."""

import signal
import threading
import time
from typing import Any

# Only Unix has SIGHUP, for a closed terminal, and only Windows has SIGBREAK.
SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)]
PATIENCE = 5  # seconds. Launchers often pass a signal on twice, so only a later one means "now"


class HeldSignals:
    """Within a `with` block, a signal is only noted in `received`. It takes its usual course when the block ends."""

    def __init__(self) -> None:
        self.received: int | None = None
        self.received_at = 0.0
        self.handlers: dict[int, Any] = {}

    def __enter__(self) -> "HeldSignals":
        if threading.current_thread() is threading.main_thread():  # no other may set handlers, or is sent signals
            handled = [number for number in SIGNALS if signal.getsignal(number) not in (signal.SIG_IGN, None)]
            self.handlers = {number: signal.signal(number, self.note) for number in handled}
        return self

    def note(self, number: int, frame: object) -> None:
        if self.received is None:
            self.received, self.received_at = number, time.monotonic()
        elif time.monotonic() - self.received_at > PATIENCE:
            self.__exit__()

    def __exit__(self, *exception: object) -> None:
        for number, handler in self.handlers.items():
            signal.signal(number, handler)
        received, self.received = self.received, None
        if received:
            signal.raise_signal(received)


def leave_quietly(worker: int) -> None:
    """For a loader's worker. If a signal killed it, torch would raise an error in the middle of the main step."""
    for number in SIGNALS:
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, signal.default_int_handler)
