"""What the clinician's pages share: their templates, the check of a posted form, and how a failure is shown."""

import hmac
import secrets
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Annotated, Any
from urllib.parse import parse_qsl

from fastapi import Depends, Request, Response
from fastapi.responses import HTMLResponse
from fastapi.routing import APIRoute
from jinja2 import Environment, PackageLoader, StrictUndefined
from starlette.concurrency import run_in_threadpool

from ontovox.errors import OntovoxError
from ontovox.server.clinic_api import TheClinic, open_clinic, signed
from ontovox.server.clinic_forms import Fields
from ontovox.server.errors import Forbidden, Unauthorised, explained
from ontovox.store.clinic import Clinic
from ontovox.store.clinic_readings import in_words
from ontovox.store.clinic_rows import local_time
from ontovox.store.database import FAILURES

PAGE = 100
SHOWN_ERRORS = (OntovoxError, *FAILURES)

_templates = Environment(
    loader=PackageLoader("ontovox.server", "clinic_pages"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.filters |= {"time": local_time, "words": in_words}


def _form_key(request: Request) -> str:
    """Another site can make a browser post with the credential, but cannot read this."""
    return signed(request, b"clinic form").hex()


async def _posted(request: Request, _: TheClinic) -> Fields:
    fields = Fields(parse_qsl((await request.body()).decode(errors="replace"), keep_blank_values=True))
    if not hmac.compare_digest(fields.get("key", "").encode(), _form_key(request).encode()):
        raise Forbidden("this form did not come from the clinic's pages; load the page again")
    request.state.fields = fields
    return fields


Posted = Annotated[Fields, Depends(_posted)]


def sending(request: Request, fields: Fields) -> bytes | None:
    """The same whenever this form is sent again as it is. See `Clinic`."""
    return signed(request, repr((request.url.path, fields.multi_items())).encode()) if fields.get("nonce") else None


def render(request: Request, clinic: Clinic, name: str, error: Exception | None = None, **values: Any) -> Response:
    """It needs no store, so that a failure loses neither an edit nor a new PIN."""
    status, cause = explained(error) if error else (200, None)
    waiting = None
    with suppress(*FAILURES):
        waiting = None if isinstance(error, FAILURES) else clinic.open_by_severity()
    shared = {
        "key": _form_key(request),
        "nonce": secrets.token_hex(16),
        "waiting": waiting,
        "here": name,
        "size": PAGE,
        "error": cause,
        "titles": {name: domain.model.plan.title for name, domain in request.app.state.service.domains.items()},
    }
    html = _templates.get_template(f"{name}.html").render(shared | values)
    return HTMLResponse(html.encode(errors="replace"), status)


class PageRoute(APIRoute):
    """Shows a refusal or a failed store as a page. After a failure, the page can send the same form again."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def handle_as_page(request: Request) -> Response:
            try:
                return await handle(request)
            except (Unauthorised, Forbidden):
                raise
            except SHOWN_ERRORS as error:
                values = {"failed": isinstance(error, FAILURES), "fields": getattr(request.state, "fields", None)}
                return await run_in_threadpool(render, request, open_clinic(request), "refused", error, **values)

        return handle_as_page
