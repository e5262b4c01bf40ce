"""The bridge to compiled code. Nothing outside this package handles an address or imports numba."""

from valuescope.native.kernels import KERNELS, Call, Kernel, call, inline, kernel
from valuescope.native.lowering import keep_rolled
from valuescope.native.structs import (
    Flags,
    IndexRows,
    Indices,
    Matrix,
    Struct,
    Unsigned,
    Vector,
    constant,
)

__all__ = [
    "KERNELS",
    "Call",
    "Flags",
    "IndexRows",
    "Indices",
    "Kernel",
    "Matrix",
    "Struct",
    "Unsigned",
    "Vector",
    "call",
    "constant",
    "inline",
    "keep_rolled",
    "kernel",
]
