"""The families of approximators. To add one, write its module and name it here."""

from valuescope.approximators.aggregation import Aggregation
from valuescope.approximators.rbf import Rbf
from valuescope.approximators.tiles import Tiles

AnyApproximator = Aggregation | Tiles | Rbf
