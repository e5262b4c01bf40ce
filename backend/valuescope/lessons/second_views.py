"""The options of the views that the second lecture adds."""

from typing import Literal

from valuescope.settings import Settings


class FeatureMatrix(Settings):
    """Every feature in every state, for up to 64 linear features along one axis."""

    kind: Literal["feature-matrix"]


SecondView = FeatureMatrix
