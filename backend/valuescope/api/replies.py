"""Strict JSON replies, for results and for refusals."""

from collections.abc import Callable, Coroutine
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError

from valuescope.runs.encoding import to_json
from valuescope.service.errors import FullError, RunEndedError, StoreError, UnknownError
from valuescope.settings import SpecError

_MOST_ERRORS = 10


class Json(Response):
    media_type = "application/json"

    def render(self, content: object) -> bytes:
        return to_json(content)


def saved_as(name: str) -> dict[str, str]:
    return {"Content-Disposition": f'attachment; filename="{name}"'}


def download(content: bytes, name: str) -> Response:
    kinds = {"csv": "text/csv", "json": "application/json", "npz": "application/octet-stream"}
    return Response(content, media_type=kinds[name.split(".")[-1]], headers=saved_as(name))


def _unprocessable(errors: list[SpecError], where: str = "body") -> Json:
    """FastAPI's usual 422, without echoing the input, which may be huge or hold a NaN."""
    detail = [
        {
            "loc": [where, *filter(None, e.field.split("."))],
            "msg": str(e),
            "type": "value_error",
        }
        for e in errors
    ]
    return Json({"detail": detail}, 422)


async def _bad_text(_: Request, error: UnicodeEncodeError) -> Json:
    """JSON can spell a lone surrogate, which pydantic then fails to quote in its own error."""
    return _unprocessable([SpecError("", f"{error.object[:80]!a} is not valid Unicode")])


async def _bad_spec(_: Request, error: SpecError) -> Json:
    return _unprocessable([error])


async def _bad_request(_: Request, error: RequestValidationError) -> Json:
    entries = error.errors()[:_MOST_ERRORS]
    if isinstance(error.body, bytes):
        return _unprocessable([SpecError("", "send JSON, with `Content-Type: application/json`")])
    if entries[0]["type"] == "json_invalid":
        return _unprocessable([SpecError("", f"this is not JSON: {error.__cause__}")])
    errors = [SpecError.from_pydantic({**entry, "loc": entry["loc"][1:]}) for entry in entries]
    return _unprocessable(errors, entries[0]["loc"][0])


def _refusal(status: int) -> Callable[[Request, Exception], Coroutine[Any, Any, Json]]:
    async def refuse(_: Request, error: Exception) -> Json:
        return Json({"detail": str(error)}, status)

    return refuse


def explain_errors(app: FastAPI) -> None:
    app.exception_handler(SpecError)(_bad_spec)
    app.exception_handler(UnicodeEncodeError)(_bad_text)
    app.exception_handler(RequestValidationError)(_bad_request)
    for error, status in {
        UnknownError: 404,
        RunEndedError: 409,
        FullError: 429,
        StoreError: 507,
    }.items():
        app.add_exception_handler(error, _refusal(status))
