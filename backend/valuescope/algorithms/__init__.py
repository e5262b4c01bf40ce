"""The methods. To add one, write its module and name it here."""

from valuescope.algorithms.lspi import Lspi
from valuescope.algorithms.monte_carlo import GradientMc, McControl
from valuescope.algorithms.q_learning import QLearning
from valuescope.algorithms.residual_gradient import ResidualGradient
from valuescope.algorithms.sarsa import Sarsa
from valuescope.algorithms.td import Td
from valuescope.algorithms.tdc import Tdc

AnyAlgorithm = GradientMc | Td | ResidualGradient | Tdc | McControl | Sarsa | QLearning | Lspi
