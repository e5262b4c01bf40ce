"""eᶻ in lanes. The library's takes one number at a time, which would be most of a step's cost."""

import math

from valuescope.native.kernels import inline
from valuescope.native.lanes import Lanes, at_least, at_most, floor, multiply, multiply_add, two_to

_SERIES = tuple(1 / math.factorial(k) for k in range(12, -1, -1))
_LN_2 = math.log(2)


@inline
def exp(z: Lanes) -> Lanes:
    """2ᵏ eʳ, where z = k ln 2 + r, and r is small enough for a short series.

    It is right to 13 digits between ±708. Beyond, it levels off at 0 and at e⁷⁰⁹.
    """
    z = at_most(at_least(z, -709.0), 709.0)
    k = floor(multiply_add(z, 1 / _LN_2, 0.5))
    r = multiply_add(k, -_LN_2, z)
    series = multiply_add(r, _SERIES[0], _SERIES[1])
    for i in range(2, len(_SERIES)):
        series = multiply_add(series, r, _SERIES[i])
    return multiply(series, two_to(k))
