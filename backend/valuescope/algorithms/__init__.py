"""The methods. To add one, write its module and name it here."""

from valuescope.algorithms.gradient_mc import GradientMc
from valuescope.algorithms.lspi import Lspi
from valuescope.algorithms.sarsa import Sarsa
from valuescope.algorithms.td import Td

AnyAlgorithm = GradientMc | Td | Sarsa | Lspi
