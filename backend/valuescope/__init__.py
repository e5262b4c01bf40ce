"""Reinforcement learning with function approximation, shown as it learns."""

from collections.abc import Mapping
from typing import Any

from valuescope.runs.launch import Result, run
from valuescope.settings import SpecError
from valuescope.studies.study import study
from valuescope.version import __version__

__all__ = ["Result", "SpecError", "__version__", "run", "study", "watch"]


def watch(spec: Mapping[str, Any], pace: float | None = None, browser: bool = True) -> Result:
    """Like `run`, and shows the run live in the browser. The page works until Python exits.

    `pace` is in steps, or iterations, per second. With `browser` false the link is only printed.
    """
    from valuescope.api import watch  # only this needs the web stack

    return watch.watch(spec, pace, browser)
