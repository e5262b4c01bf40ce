"""Objects whose fields Python and kernels both read by name.

A kernel receives a struct as one pointer, so a call costs the same however much it holds, and
kernels compiled apart can share it. Kernels may assign numbers and write into arrays; only Python
may replace an array or an inner struct.
"""

import copy
import ctypes
import inspect
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, TypeVar, dataclass_transform, get_origin

import numpy as np
from numba import types
from numba.np.numpy_support import as_dtype
from numpy.typing import NDArray

from valuescope.native.lowering import StructType

Vector = Annotated[NDArray[np.float64], types.float64[::1]]
Matrix = Annotated[NDArray[np.float64], types.float64[:, ::1]]
Indices = Annotated[NDArray[np.uint32], types.uint32[::1]]
IndexRows = Annotated[NDArray[np.uint32], types.uint32[:, ::1]]
Flags = Annotated[NDArray[np.bool_], types.boolean[::1]]
Unsigned = Annotated[int, types.uint64]
"""An index that cannot be negative, which spares a kernel the test for counting from the end."""

_Array = TypeVar("_Array", bound=NDArray[Any])
_NUMBERS = {float: types.float64, int: types.int64, bool: types.boolean}
_C_NUMBERS: dict[object, type] = {
    types.float64: ctypes.c_double,
    types.int64: ctypes.c_int64,
    types.uint64: ctypes.c_uint64,
    types.boolean: ctypes.c_bool,
}


def numba_type(hint: Any) -> Any:
    """The compiled counterpart of a type annotation."""
    if get_origin(hint) is Annotated:
        return hint.__metadata__[0]
    return _NUMBERS.get(hint) or (get_origin(hint) or hint)._numba_type_


def constant(array: _Array) -> _Array:
    """Marks an array as never changing, so that checkpoints leave it out."""
    array.flags.writeable = False
    return array


def _c_type(kind: Any) -> Any:
    if isinstance(kind, types.Array):
        return ctypes.c_size_t * (1 + kind.ndim)  # the address, then the shape
    return _C_NUMBERS.get(kind, ctypes.c_void_p)


@dataclass_transform(kw_only_default=True)
class Struct:
    """Declare fields as in a dataclass: numbers, arrays and other structs."""

    _numba_type_: ClassVar[StructType] = StructType("Struct", {})
    _layout: ClassVar[type[ctypes.Structure]] = type("Empty", (ctypes.Structure,), {"_fields_": []})
    _defaults: ClassVar[dict[str, Any]] = {}
    _arrays: ClassVar[dict[str, tuple[Any, int, bool]]] = {}

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        kinds = {name: numba_type(hint) for name, hint in inspect.get_annotations(cls).items()}
        c_fields = [(name, _c_type(kind)) for name, kind in kinds.items()]
        cls._layout = type(cls.__name__, (ctypes.Structure,), {"_fields_": c_fields})
        fields = {name: (kind, getattr(cls._layout, name).offset) for name, kind in kinds.items()}
        cls._numba_type_ = StructType(f"{cls.__module__}.{cls.__name__}", fields)
        arrays = {name: kind for name, kind in kinds.items() if isinstance(kind, types.Array)}
        cls._arrays = {name: (as_dtype(k.dtype), k.ndim, True) for name, k in arrays.items()}
        cls._defaults = {name: vars(cls)[name] for name in kinds if name in vars(cls)}
        for name in cls._defaults:
            delattr(cls, name)

    def __init__(self, **fields: Any) -> None:
        memory = self._layout()
        vars(self).update(_memory=memory, address=ctypes.addressof(memory))
        fields = self._defaults | fields
        for name in self._numba_type_.fields:
            setattr(self, name, fields[name])

    if not TYPE_CHECKING:  # hidden, so that a type checker still catches misspelt fields

        def __getattr__(self, name: str) -> Any:
            return getattr(self._memory, name)

        def __setattr__(self, name: str, value: Any) -> None:
            kind, _ = self._numba_type_.fields[name]
            if name in self._arrays:
                if (value.dtype, value.ndim, value.flags.c_contiguous) != self._arrays[name]:
                    raise TypeError(f"{type(self).__name__}.{name} must be {kind}")
                vars(self)[name], value = value, (value.ctypes.data, *value.shape)
            elif type(kind) is StructType:
                vars(self)[name], value = value, value.address
            setattr(self._memory, name, value)

    def _fields(self, seen: set[int]) -> Iterator[tuple["Struct", str, Any]]:
        """Every number and array that can be reached from here, once each."""
        for name in self._numba_type_.fields:
            value = getattr(self, name)
            if not isinstance(value, Struct | np.ndarray):
                yield self, name, value
            elif id(value) not in seen:
                seen.add(id(value))
                yield from (
                    value._fields(seen) if isinstance(value, Struct) else [(self, name, value)]
                )

    def _state(self) -> Iterator[tuple["Struct", str, Any]]:
        for owner, name, value in self._fields({id(self)}):
            is_address = name == "code"  # it differs from one process to the next
            if value.flags.writeable if isinstance(value, np.ndarray) else not is_address:
                yield owner, name, value

    def save(self) -> list[Any]:
        """A copy of everything that kernels can change, here and in the structs inside."""
        return [v.copy() if isinstance(v, np.ndarray) else v for *_, v in self._state()]

    def restore(self, saved: list[Any]) -> None:
        """Puts back what `save` returned, here or in a struct built alike. Arrays never shrink."""
        for (owner, name, value), old in zip(list(self._state()), saved, strict=True):
            if isinstance(value, np.ndarray) and len(old) <= len(value):
                value[: len(old)] = old
            else:
                setattr(owner, name, copy.copy(old))

    def restorer(self) -> Callable[[], None]:
        """A function that puts back the present state, many times faster than `restore`."""
        numbers, arrays = [], []
        for owner, name, value in self._state():
            if isinstance(value, np.ndarray):
                arrays.append((vars(owner), name, value.copy()))
            else:
                numbers.append((vars(owner)["_memory"], name, value))

        def put_back() -> None:
            for memory, name, number in numbers:
                setattr(memory, name, number)
            for fields, name, array in arrays:
                fields[name][: len(array)] = array

        return put_back
