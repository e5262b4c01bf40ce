"""Runs a scene's own specs, with its knobs turned as a user would turn them."""

from functools import cache

import numpy as np

import valuescope
from valuescope.lessons.library import load
from valuescope.runs.launch import build
from valuescope.runs.questions import probe
from valuescope.runs.spec import parse

SEEDS = (1, 2, 3)
library = cache(load)


def specs(scene, stop=None, **knobs):
    written = library().scenes[scene].specs(**knobs)
    return [spec | {"stop": stop} for spec in written] if stop else written


def results(scene, stop=None, **knobs):
    return [valuescope.run(spec) for spec in specs(scene, stop, **knobs)]


def probes(scene, state=None, **knobs):
    """What each run, before it learns, says of a state: by default the scene's cursor."""
    state = state or library().scenes[scene].cursor
    return [probe(build(parse(spec)), state) for spec in specs(scene, **knobs)]


def error(result, name="rms_error"):
    return result["metrics"][name]


def later_half(result, name):
    curve = result["curves"][name]
    return np.asarray(curve["y"])[curve["x"] >= curve["x"][-1] / 2]
