"""The families of approximators. To add one, write its module and name it here."""

from valuescope.approximators.aggregation import Aggregation
from valuescope.approximators.coarse import Coarse
from valuescope.approximators.fourier import Fourier, RandomFourier
from valuescope.approximators.matrix import FeatureMatrix
from valuescope.approximators.network import Network
from valuescope.approximators.polynomial import Polynomial
from valuescope.approximators.rbf import Rbf
from valuescope.approximators.smoothers import Kernel, Neighbors
from valuescope.approximators.spiral import Spiral
from valuescope.approximators.spline import Spline
from valuescope.approximators.table import Table
from valuescope.approximators.tiles import Tiles
from valuescope.approximators.trees import Boosting, ExtraTrees, RandomForest, Tree
from valuescope.approximators.wavelet import Wavelet

AnyApproximator = (
    Table
    | Aggregation
    | Coarse
    | Tiles
    | Rbf
    | Polynomial
    | Fourier
    | Wavelet
    | Spline
    | RandomFourier
    | FeatureMatrix
    | Network
    | Spiral
    | Tree
    | RandomForest
    | ExtraTrees
    | Boosting
    | Neighbors
    | Kernel
)
