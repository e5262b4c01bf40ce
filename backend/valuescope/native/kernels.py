"""Compiled functions.

Each kernel compiles once, for the types in its annotations, and reaches other parts through a
`Call`. Compile time therefore adds up over parts instead of multiplying over their combinations.
"""

import inspect
import threading
from collections.abc import Callable
from functools import cached_property
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar, cast

import numba

from valuescope.native.cache import enable_cache
from valuescope.native.lowering import call_address
from valuescope.native.structs import Struct, numba_type

P = ParamSpec("P")
Q = ParamSpec("Q")
S = TypeVar("S", bound=Struct)
F = TypeVar("F", bound=Callable[..., Any])

# Kernels allocate nothing, so they need no reference counts (`_nrt`). There is no fast math:
# infinities and NaN must survive for divergence to be seen.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


class Call(Struct, Generic[P]):
    """A kernel with its first argument filled in, for other kernels to `call`."""

    code: int
    settings: Struct

    def kernel_name(self) -> str:
        return str(vars(self)["name"])


call = cast("Callable[..., None]", call_address)
"""`call(target, *args)`, inside a kernel. The arguments must have the types that it declares."""


class PythonError(Exception):
    """A kernel called Python, which raised the error that is now in `raised.error`."""


raised = threading.local()


class Kernel(Generic[P]):
    """A function that compiles, or loads from the cache, when it is first needed."""

    def __init__(self, function: Callable[P, None]) -> None:
        self._function = function

    @cached_property
    def compiled(self) -> Any:
        parameters = inspect.signature(self._function).parameters.values()
        dispatcher = numba.njit(nogil=True, **_OPTIONS)(self._function)
        enable_cache(dispatcher)
        dispatcher.compile(numba.none(*(numba_type(p.annotation) for p in parameters)))
        dispatcher.disable_compile()
        return dispatcher

    @cached_property
    def _code(self) -> int:
        (result,) = self.compiled.overloads.values()
        return int(result.library.get_pointer_to_function(result.fndesc.llvm_func_name))

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> None:
        try:
            self.compiled(*args, **kwargs)
        except PythonError:
            raise vars(raised).pop("error") from None

    def bind(self: "Kernel[Concatenate[S, Q]]", settings: S) -> Call[Q]:
        bound: Call[Q] = Call(code=self._code, settings=settings)
        vars(bound)["name"] = self._function.__name__
        return bound


KERNELS: list[Kernel[...]] = []


def kernel(function: Callable[P, None]) -> Kernel[P]:
    """A compiled entry point. It releases the GIL and leaves its results in its arguments."""
    made = Kernel(function)
    KERNELS.append(made)
    return made


def inline(function: F) -> F:
    """A helper that is compiled into each kernel that uses it. Python cannot call it."""
    return cast("F", numba.njit(forceinline=True, no_cpython_wrapper=True, **_OPTIONS)(function))
