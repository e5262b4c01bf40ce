"""The methods. To add one, write its module and name it here."""

from valuescope.algorithms.bellman_residual import BellmanResidual
from valuescope.algorithms.fitted_q import FittedQ
from valuescope.algorithms.lsmc_pi import LsmcPi
from valuescope.algorithms.lspi import Lspi
from valuescope.algorithms.lstd import Lsmc, Lstd, Lstdq
from valuescope.algorithms.monte_carlo import GradientMc, McControl
from valuescope.algorithms.q_learning import QLearning
from valuescope.algorithms.residual_gradient import ResidualGradient
from valuescope.algorithms.sarsa import Sarsa
from valuescope.algorithms.td import Td
from valuescope.algorithms.tdc import Tdc

AnyAlgorithm = (
    GradientMc
    | Td
    | ResidualGradient
    | Tdc
    | McControl
    | Sarsa
    | QLearning
    | Lsmc
    | Lstd
    | Lstdq
    | LsmcPi
    | Lspi
    | BellmanResidual
    | FittedQ
)
