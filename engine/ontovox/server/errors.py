"""Refusals that have an HTTP status of their own. Any other `OntovoxError` is a 400."""

import logging
import traceback
from collections.abc import Mapping

from starlette.responses import JSONResponse

from ontovox.api.untaken import NOT_SAVED, NOT_TAKEN, Urgency
from ontovox.errors import OntovoxError
from ontovox.store.clinic import Clash
from ontovox.store.clinic_readings import Missing
from ontovox.store.database import FAILURES, kind_of

logger = logging.getLogger("ontovox.server")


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


class TooMany(OntovoxError):
    def __init__(self, cause: str, seconds_to_wait: int) -> None:
        super().__init__(cause)
        self.seconds_to_wait = seconds_to_wait


class NotTaken(Exception):
    """A reply was refused, or could not be saved. Its advice must still reach the person."""

    def __init__(self, reason: Exception, urgency: Urgency) -> None:
        self.reason = reason
        self.urgency = urgency

    @property
    def say(self) -> str:
        """Empty for a refusal with nothing urgent in it."""
        if not isinstance(self.reason, OntovoxError):
            return self.urgency.say(NOT_SAVED)
        return self.urgency.advice and self.urgency.say(NOT_TAKEN)


_STATUSES = {
    Unauthorised: 401,
    Forbidden: 403,
    NotFound: 404,
    Missing: 404,
    Conflict: 409,
    Clash: 409,
    TooLarge: 413,
    TooMany: 429,
}
_HEADERS = {401: {"WWW-Authenticate": 'Basic realm="Ontovox", charset="UTF-8"'}, 503: {"Retry-After": "1"}}
MAX_CAUSE = 20_000


def status_of(error: OntovoxError) -> int:
    return next((status for kind, status in _STATUSES.items() if isinstance(error, kind)), 400)


def explained(error: Exception) -> tuple[int, str]:
    """The status and the cause. An error's place is left out, being a path on the server.

    A failure is logged. Its message may quote the caller, and a path holds an id, so only its kind and place are.
    """
    if isinstance(error, OntovoxError):
        return status_of(error), error.cause
    if isinstance(error, FAILURES):
        logger.error("The store is not available: %s", kind_of(error))
        return 503, "the store is not available; try again"
    logger.error("%s in a request\n%s", type(error).__name__, "".join(traceback.format_tb(error.__traceback__)))
    return 500, "the server failed; its log says where"


def response_to(error: Exception) -> JSONResponse:
    status, cause = explained(error.reason if isinstance(error, NotTaken) else error)
    if isinstance(error, TooMany):
        return error_response(status, cause, {"Retry-After": str(error.seconds_to_wait)}, say=Urgency().say(NOT_SAVED))
    if isinstance(error, NotTaken) and error.say:
        advice = {"say": error.say, "advice": error.urgency.advice, "emergency": error.urgency.emergency}
        return error_response(status, cause, _HEADERS.get(status), **advice)
    return error_response(status, cause, _HEADERS.get(status))


def error_response(
    status: int, cause: str, headers: Mapping[str, str] | None = None, **more: str | None
) -> JSONResponse:
    shown = cause if len(cause) <= MAX_CAUSE else cause[: MAX_CAUSE - 1] + "…"
    texts = {name: text and text.encode(errors="replace").decode() for name, text in ({"error": shown} | more).items()}
    return JSONResponse(texts, status, headers)
