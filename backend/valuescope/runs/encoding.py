"""Snapshots as bytes."""

from typing import Any

import msgpack
import numpy as np
import orjson
from numpy.typing import NDArray
from pydantic import BaseModel

from valuescope.settings import SpecError

_ROOM_TO_NEST = 16


def _plain(value: BaseModel | NDArray[Any]) -> object:
    return value.model_dump(mode="json") if isinstance(value, BaseModel) else value.tolist()


def to_json(content: object) -> bytes:
    """Strict JSON, with every digit. A number that is not finite becomes null."""
    return orjson.dumps(content, default=_plain, option=orjson.OPT_SERIALIZE_NUMPY)


def require_encodable(content: object, field: str = "") -> None:
    """For free-form JSON that is kept. Python reads more than can be written out again:
    whole numbers past 64 bits, lone surrogates, and lists hundreds deep."""
    for _ in range(_ROOM_TO_NEST):
        content = [content]
    try:
        to_json(content)
    except orjson.JSONEncodeError as error:
        raise SpecError(field, f"this cannot be kept as JSON: {error}") from None


def _packed(array: NDArray[Any]) -> object:
    with np.errstate(over="ignore"):
        return {"shape": array.shape, "data": array.astype("<f4").tobytes()}


def to_msgpack(content: object) -> bytes:
    """MessagePack, each array as its `shape` and its `data`: little-endian float32, row by row."""
    return bytes(msgpack.packb(content, default=_packed))


def _whole_array(array: NDArray[Any]) -> list[object]:
    return [array.dtype.str, array.shape, array.tobytes()]


def to_state_bytes(state: list[Any]) -> bytes:
    """A checkpoint's numbers and arrays, exactly."""
    return bytes(msgpack.packb(state, default=_whole_array))


def from_state_bytes(content: bytes) -> list[Any]:
    return [
        np.frombuffer(item[2], item[0]).reshape(item[1]) if isinstance(item, list) else item
        for item in msgpack.unpackb(content)
    ]
