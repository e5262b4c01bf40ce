"""Lets a kernel call Python, for the parts that only exist there."""

import ctypes
from collections.abc import Callable

from valuescope.native.kernels import PythonError, inline, raised
from valuescope.native.lowering import call_c
from valuescope.native.structs import Struct

_Signature = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_int64)


class Callback(Struct):
    code: int


def callback(function: Callable[[int], None]) -> Callback:
    """What `function` raises comes out of the kernel that called it."""

    def guarded(number: int) -> int:
        try:
            function(number)
        except BaseException as error:
            raised.error = error
            return 1
        return 0

    pointer = _Signature(guarded)
    made = Callback(code=ctypes.cast(pointer, ctypes.c_void_p).value or 0)
    vars(made)["pointer"] = pointer  # the code lives only as long as this object
    return made


@inline
def call_python(target: Callback, number: int) -> None:
    """Anything more than a number goes to and fro in a struct that both sides hold."""
    if call_c(target.code, number):
        raise PythonError
