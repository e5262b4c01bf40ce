"""Arithmetic on `LANES` numbers at once, for kernels.

The compiler vectorises plain loops by itself, but on rows as short as a small network's it spends
longer choosing a version of the loop than running it. These map onto whatever vector units the
processor has.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model
from numpy.typing import NDArray

LANES = 16
_VECTOR = ir.VectorType(ir.DoubleType(), LANES)


def aligned(array: NDArray[np.float64]) -> NDArray[np.float64]:
    """A copy that starts on a cache line, so that no load of lanes straddles two."""
    room = np.empty(array.size + 8)
    first = -room.ctypes.data % 64 // 8
    copy = room[first : first + array.size].reshape(array.shape)
    copy[...] = array
    return copy


class _LanesType(types.Type):
    pass


_lanes = _LanesType("Lanes")
register_model(_LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def _pointer(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    array, first = context.make_array(signature.args[0])(context, builder, args[0]), args[1]
    if context.enable_boundscheck:
        for index in (first, builder.add(first, first.type(LANES - 1))):
            cgutils.do_boundscheck(context, builder, index, array.nitems)
    return builder.bitcast(builder.gep(array.data, [first]), _VECTOR.as_pointer())


def _llvm(builder: Any, name: str, returns: Any, args: Any, **options: Any) -> Any:
    kind = ir.FunctionType(returns, [arg.type for arg in args])
    function = cgutils.get_or_insert_function(builder.module, kind, f"llvm.{name}.v{LANES}f64")
    return builder.call(function, args, **options)


@intrinsic
def load(_: Any, array: Any, first: Any) -> Any:
    """array[first : first + LANES]."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(_pointer(context, builder, signature, args), align=8)

    return _lanes(array, types.int64), generate


@intrinsic
def store(_: Any, array: Any, first: Any, values: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        builder.store(args[2], _pointer(context, builder, signature, args), align=8)
        return context.get_dummy_value()

    return types.none(array, types.int64, _lanes), generate


@intrinsic
def spread(_: Any, number: Any) -> Any:
    """The same number in every lane."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        first = builder.insert_element(_VECTOR(None), args[0], ir.IntType(32)(0))
        return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), LANES)(None))

    return _lanes(types.float64), generate


@intrinsic
def multiply_add(_: Any, a: Any, b: Any, c: Any) -> Any:
    """a · b + c."""
    return _lanes(a, b, c), lambda _, builder, __, args: _llvm(builder, "fmuladd", _VECTOR, args)


@intrinsic
def total(_: Any, values: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        zero = ir.DoubleType()(-0.0)
        return _llvm(builder, "vector.reduce.fadd", zero.type, [zero, *args], fastmath=["reassoc"])

    return types.float64(_lanes), generate
