"""Strict JSON replies, for results and for refusals."""

from collections.abc import Iterable

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Scope
from starlette.websockets import WebSocketClose

from valuescope.runs.encoding import to_json
from valuescope.service import errors
from valuescope.settings import SpecError

_MOST_ERRORS = 10
STATUSES: dict[type[errors.RefusalError], int] = {
    errors.ForbiddenError: 403,
    errors.UnknownError: 404,
    errors.ConflictError: 409,
    errors.TooLargeError: 413,
    errors.FullError: 429,
    errors.StoreError: 507,
}


class Json(Response):
    """Bytes are taken to be JSON already."""

    media_type = "application/json"

    def render(self, content: object) -> bytes:
        return content if isinstance(content, bytes) else to_json(content)


def json_list(items: Iterable[object]) -> Json:
    """For a thread. orjson keeps the GIL for a whole call, so each item has a call of its own."""
    return Json(b"[%b]" % b",".join(to_json(item) for item in items))


def refuse(scope: Scope, status: int, detail: str) -> ASGIApp:
    """For middleware. A socket is turned away with a 403, whatever the cause."""
    return Json({"detail": detail}, status) if scope["type"] == "http" else WebSocketClose(1008)


def saved_as(name: str) -> dict[str, str]:
    return {"Content-Disposition": f'attachment; filename="{name}"'}


def download(content: bytes, name: str) -> Response:
    kinds = {"csv": "text/csv", "json": "application/json", "npz": "application/octet-stream"}
    return Response(content, media_type=kinds[name.split(".")[-1]], headers=saved_as(name))


def _unprocessable(mistakes: list[SpecError], where: str = "body") -> Json:
    """FastAPI's usual 422, without echoing the input, which may be huge or hold a NaN."""
    detail = [
        {
            "loc": [where, *filter(None, e.field.split("."))],
            "msg": str(e),
            "type": "value_error",
        }
        for e in mistakes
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
    mistakes = [SpecError.from_pydantic({**entry, "loc": entry["loc"][1:]}) for entry in entries]
    return _unprocessable(mistakes, entries[0]["loc"][0])


async def _broken_off(_: Request, __: ClientDisconnect) -> Json:
    """Nobody hears the reply, but it keeps a traceback out of the log."""
    return Json({"detail": "the body was broken off"}, 400)


async def _refusal(_: Request, error: errors.RefusalError) -> Json:
    return Json({"detail": str(error)}, STATUSES[type(error)])


def explain_errors(app: FastAPI) -> None:
    app.exception_handler(SpecError)(_bad_spec)
    app.exception_handler(UnicodeEncodeError)(_bad_text)
    app.exception_handler(RequestValidationError)(_bad_request)
    app.exception_handler(ClientDisconnect)(_broken_off)
    app.exception_handler(errors.RefusalError)(_refusal)
