"""Refusals that have an HTTP status of their own. Any other `OntovoxError` is a 400."""

from collections.abc import Mapping

from starlette.responses import JSONResponse

from ontovox.errors import OntovoxError
from ontovox.store.clinic import Clash
from ontovox.store.clinic_readings import Missing


class Unauthorised(OntovoxError):
    pass


class Forbidden(OntovoxError):
    pass


class NotFound(OntovoxError):
    pass


class Conflict(OntovoxError):
    pass


class TooLarge(OntovoxError):
    pass


_STATUSES = {Unauthorised: 401, Forbidden: 403, NotFound: 404, Missing: 404, Conflict: 409, Clash: 409, TooLarge: 413}
MAX_CAUSE = 20_000


def status_of(error: OntovoxError) -> int:
    return next((status for kind, status in _STATUSES.items() if isinstance(error, kind)), 400)


def refusal(error: OntovoxError) -> JSONResponse:
    """The error's place is left out, being a path on the server."""
    status = status_of(error)
    challenge = {"WWW-Authenticate": 'Basic realm="Ontovox", charset="UTF-8"'} if status == 401 else None
    return error_response(status, error.cause, challenge)


def error_response(status: int, cause: str, headers: Mapping[str, str] | None = None) -> JSONResponse:
    shown = cause if len(cause) <= MAX_CAUSE else cause[: MAX_CAUSE - 1] + "…"
    return JSONResponse({"error": shown.encode(errors="replace").decode()}, status, headers)
