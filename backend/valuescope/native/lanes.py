"""Arithmetic on several numbers at once, for kernels.

The compiler vectorises plain loops by itself, but on rows as short as a small network's it spends
longer choosing a version of the loop than running it. These map onto whatever vector units the
processor has. A plain number among the operands stands for that number in every lane.
"""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeAlias

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model
from numpy.typing import NDArray

Lanes: TypeAlias = Any
WIDEST = 32


def aligned(array: NDArray[np.float64]) -> NDArray[np.float64]:
    """A copy that starts on a cache line, so that no load of lanes straddles two."""
    room = np.empty(array.size + 8)
    first = -room.ctypes.data % 64 // 8
    copy = room[first : first + array.size].reshape(array.shape)
    copy[...] = array
    return copy


class _LanesType(types.Type):
    def __init__(self, count: int) -> None:
        self.count = count
        super().__init__(f"Lanes{count}")


@cache
def _vector(count: int) -> Any:
    return ir.VectorType(ir.DoubleType(), count)


register_model(_LanesType)(lambda m, kind: models.PrimitiveModel(m, kind, _vector(kind.count)))


def _pointer(context: Any, builder: Any, kind: Any, array: Any, first: Any, count: int) -> Any:
    array = context.make_array(kind)(context, builder, array)
    if context.enable_boundscheck:
        for index in (first, builder.add(first, first.type(count - 1))):
            cgutils.do_boundscheck(context, builder, index, array.nitems)
    lanes = ir.VectorType(array.data.type.pointee, count)
    return builder.bitcast(builder.gep(array.data, [first]), lanes.as_pointer())


def _llvm(builder: Any, name: str, returns: Any, args: Any, **options: Any) -> Any:
    kind = ir.FunctionType(returns, [arg.type for arg in args])
    name = f"llvm.{name}.v{args[-1].type.count}f64"
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), args, **options)


def _lanewise(operation: Callable[..., Any], *kinds: Any) -> Any:
    result = next(kind for kind in kinds if isinstance(kind, _LanesType))

    def generate(_: Any, builder: Any, __: Any, args: Any) -> Any:
        def spread(arg: Any) -> Any:
            if isinstance(arg.type, ir.VectorType):
                return arg
            first = builder.insert_element(_vector(result.count)(None), arg, ir.IntType(32)(0))
            everywhere = ir.VectorType(ir.IntType(32), result.count)(None)
            return builder.shuffle_vector(first, first, everywhere)

        return operation(builder, *map(spread, args))

    return result(*(kind if kind == result else types.float64 for kind in kinds)), generate


@intrinsic(prefer_literal=True)
def zeros(_: Any, count: Any) -> Any:
    """`count` must be a constant."""
    lanes = count.literal_value
    return _LanesType(lanes)(count), lambda *_: _vector(lanes)(None)


@intrinsic
def width(_: Any, lanes: Any) -> Any:
    return types.int64(lanes), lambda *_: ir.IntType(64)(lanes.count)


@intrinsic
def load(_: Any, array: Any, first: Any, like: Any) -> Any:
    """array[first : first + width(like)]."""

    def generate(context: Any, builder: Any, _: Any, args: Any) -> Any:
        return builder.load(
            _pointer(context, builder, array, args[0], args[1], like.count), align=8
        )

    return like(array, types.int64, like), generate


@intrinsic
def store(_: Any, array: Any, first: Any, lanes: Any) -> Any:
    """An array of indices may be given whole numbers below 2³¹."""

    def generate(context: Any, builder: Any, _: Any, args: Any) -> Any:
        pointer = _pointer(context, builder, array, args[0], args[1], lanes.count)
        is_whole = isinstance(array.dtype, types.Integer)
        numbers = builder.fptosi(args[2], pointer.type.pointee) if is_whole else args[2]
        builder.store(numbers, pointer, align=array.dtype.bitwidth // 8)
        return context.get_dummy_value()

    return types.none(array, types.int64, lanes), generate


@intrinsic
def add(_: Any, a: Any, b: Any) -> Any:
    return _lanewise(ir.IRBuilder.fadd, a, b)


@intrinsic
def multiply(_: Any, a: Any, b: Any) -> Any:
    return _lanewise(ir.IRBuilder.fmul, a, b)


@intrinsic
def divide(_: Any, a: Any, b: Any) -> Any:
    return _lanewise(ir.IRBuilder.fdiv, a, b)


@intrinsic
def multiply_add(_: Any, a: Any, b: Any, c: Any) -> Any:
    """a · b + c."""
    return _lanewise(lambda builder, *abc: _llvm(builder, "fmuladd", abc[0].type, abc), a, b, c)


@intrinsic
def floor(_: Any, lanes: Any) -> Any:
    return _lanewise(lambda builder, x: _llvm(builder, "floor", x.type, [x]), lanes)


@intrinsic
def two_to(_: Any, lanes: Any) -> Any:
    """2ᵏ, for whole numbers k up to 1023. The least that k may be is −1023, which gives 0."""

    def operation(builder: Any, k: Any) -> Any:
        words = ir.VectorType(ir.IntType(64), lanes.count)
        exponent = builder.bitcast(builder.fadd(k, k.type(2.0**52 + 1023)), words)
        return builder.bitcast(builder.shl(exponent, words(52)), k.type)

    return _lanewise(operation, lanes)


@intrinsic
def at_least(_: Any, lanes: Any, floor: Any) -> Any:
    """NaN stays NaN, here and in `at_most`."""
    return _lanewise(lambda b, x, y: b.select(b.fcmp_ordered("<", x, y), y, x), lanes, floor)


@intrinsic
def at_most(_: Any, lanes: Any, ceiling: Any) -> Any:
    return _lanewise(lambda b, x, y: b.select(b.fcmp_ordered(">", x, y), y, x), lanes, ceiling)


@intrinsic
def total(_: Any, lanes: Any) -> Any:
    def generate(_: Any, builder: Any, __: Any, args: Any) -> Any:
        zero = ir.DoubleType()(-0.0)
        return _llvm(builder, "vector.reduce.fadd", zero.type, [zero, *args], fastmath=["reassoc"])

    return types.float64(lanes), generate


@intrinsic
def nonzero(_: Any, lanes: Any) -> Any:
    """A whole number with a bit set for each lane that is not 0."""

    def generate(_: Any, builder: Any, __: Any, args: Any) -> Any:
        flags = builder.fcmp_unordered("!=", args[0], args[0].type(None))
        return builder.zext(builder.bitcast(flags, ir.IntType(lanes.count)), ir.IntType(64))

    return types.int64(lanes), generate


@intrinsic
def lowest_bit(_: Any, bits: Any) -> Any:
    """Its place. `bits` must not be 0."""
    return types.int64(types.int64), lambda _, b, __, args: b.cttz(args[0], cgutils.true_bit)
