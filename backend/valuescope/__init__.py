"""Reinforcement learning with function approximation, shown as it learns."""

from valuescope.runs.launch import run
from valuescope.settings import SpecError

__all__ = ["SpecError", "run"]
__version__ = "0.1.0"
