"""Waiting for a condition. A slow machine makes a test slower, and does not fail it."""

import os
import time
from typing import Callable, Optional, TypeVar

T = TypeVar("T")

PATIENCE = float(os.environ.get("ITINERA_UI_PATIENCE", 60))


def wait_for(what: str, probe: Callable[[], Optional[T]]) -> T:
    """Calls `probe` until it gives something true, and returns that."""
    deadline = time.monotonic() + PATIENCE
    pause = 0.02
    while not (found := probe()):
        if time.monotonic() > deadline:
            raise AssertionError(f"Waited {PATIENCE:.0f} s for {what}")
        time.sleep(pause)
        pause = min(pause * 1.5, 0.3)
    return found
