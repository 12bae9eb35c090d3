"""The clinician's pages: plain forms, with no script."""

import hmac
from collections.abc import Callable, Mapping
from datetime import date, timedelta
from typing import Annotated, Any
from urllib.parse import parse_qsl, quote

from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse
from jinja2 import Environment, PackageLoader, StrictUndefined
from starlette.datastructures import ImmutableMultiDict

from ontovox.errors import OntovoxError
from ontovox.server.clinic_api import TheClinic
from ontovox.server.clinic_plot import chart_svg
from ontovox.server.errors import Forbidden, status_of
from ontovox.store.clinic import Clinic, Json, local_time
from ontovox.store.clinic_readings import Scope, in_words
from ontovox.store.clinic_rules import record_items

PAGE = 100
RECENT = 30
PERIODS = {30: "30 days", 90: "90 days", 365: "A year", 0: "All"}
_ITEM = "record."

router = APIRouter(prefix="/clinic", include_in_schema=False)

_templates = Environment(
    loader=PackageLoader("ontovox.server", "clinic_pages"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.filters |= {"time": local_time, "words": in_words}

Fields = ImmutableMultiDict[str, str]
Page = Annotated[int, Query(ge=1, le=10**6)]


def _form_key(request: Request) -> str:
    """Another site can make a browser post with the credential, but cannot read this."""
    return hmac.digest(request.app.state.access.operator_token.encode(), b"clinic form", "sha256").hex()


async def _posted(request: Request, _: TheClinic) -> Fields:
    fields = Fields(parse_qsl((await request.body()).decode(errors="replace"), keep_blank_values=True))
    if not hmac.compare_digest(fields.get("key", "").encode(), _form_key(request).encode()):
        raise Forbidden("this form did not come from the clinic's pages; load the page again")
    return fields


Posted = Annotated[Fields, Depends(_posted)]


def _page(request: Request, clinic: Clinic, name: str, error: OntovoxError | None = None, **values: Any) -> Response:
    shared = {"key": _form_key(request), "open_alerts": clinic.open_alerts(), "here": name, "size": PAGE}
    titles = {name: domain.model.plan.title for name, domain in request.app.state.service.domains.items()}
    html = _templates.get_template(f"{name}.html").render(shared | values, error=error and error.cause, titles=titles)
    status = status_of(error) if error else 200
    return HTMLResponse(html.encode(errors="replace"), status)


def _attempt(request: Request, clinic: Clinic, action: Callable[[], Response]) -> Response:
    try:
        return action()
    except OntovoxError as error:
        return _page(request, clinic, "refused", error)


def _after(request: Request, clinic: Clinic, patient: Json) -> Response:
    """A new PIN is in this answer alone, and never in an address."""
    if "pin" in patient:
        return _page(request, clinic, "pin", patient=patient)
    return RedirectResponse(f"/clinic/patients/{quote(patient['id'], safe='')}", 303)


def _form(
    request: Request, clinic: Clinic, id: str | None, fields: Fields, error: OntovoxError | None = None
) -> Response:
    users: dict[str, list[str]] = {}
    for domain in clinic.domains.values():
        for item in record_items([domain.model]):
            users.setdefault(item, []).append(domain.model.plan.title)
    items = record_items(domain.model for domain in clinic.domains.values())
    return _page(request, clinic, "form", error, id=id, fields=fields, items=items, users=users)


def _details(fields: Fields) -> dict[str, Any]:
    """Only the items that were edited, so that two people can change different ones."""
    edited = {
        name.removeprefix(_ITEM): value
        for name, value in fields.items()
        if name.startswith(_ITEM) and value.strip() != fields.get(f"was.{name}", "")
    }
    texts = {name: fields.get(name, "") for name in ("name", "phone")}
    return texts | {"domains": fields.getlist("domain"), "record": edited}


@router.get("")
def alerts(request: Request, clinic: TheClinic, page: Page = 1) -> Response:
    rows = clinic.alerts(limit=PAGE + 1, offset=PAGE * (page - 1))
    return _page(request, clinic, "alerts", rows=rows, page=page)


@router.post("/alerts/{id}")
def acknowledge(request: Request, clinic: TheClinic, id: int, fields: Posted) -> Response:
    def act() -> Response:
        alert = clinic.acknowledge(id, fields.get("by", ""), fields.get("raised_at"))
        if fields.get("back") == "patient" and alert["patient"]:
            return _after(request, clinic, {"id": alert["patient"]})
        return RedirectResponse("/clinic", 303)

    return _attempt(request, clinic, act)


@router.get("/overdue")
def overdue(request: Request, clinic: TheClinic, page: Page = 1) -> Response:
    rows = clinic.overdue()
    return _page(request, clinic, "overdue", rows=rows[PAGE * (page - 1) :][: PAGE + 1], total=len(rows), page=page)


@router.get("/patients")
def patients(request: Request, clinic: TheClinic, search: str = "", page: Page = 1) -> Response:
    def show() -> Response:
        rows = clinic.patients(search, PAGE + 1, PAGE * (page - 1))
        unenrolled = [] if search or page > 1 else clinic.unenrolled()
        return _page(request, clinic, "patients", rows=rows, unenrolled=unenrolled, search=search, page=page)

    return _attempt(request, clinic, show)


@router.get("/enrol")
def enrolment_form(request: Request, clinic: TheClinic) -> Response:
    return _form(request, clinic, None, Fields())


@router.post("/enrol")
def enrol(request: Request, clinic: TheClinic, fields: Posted) -> Response:
    try:
        enrolled = clinic.enrol(fields.get("id", ""), pin=fields.get("pin") or None, **_details(fields))
    except OntovoxError as error:
        return _form(request, clinic, None, fields, error)
    return _after(request, clinic, enrolled)


@router.get("/patients/{id}")
def patient(request: Request, clinic: TheClinic, id: str, days: Annotated[int, Query(ge=0, le=9999)] = 0) -> Response:
    def show() -> Response:
        since = date.today() - timedelta(days) if days else None
        values: Mapping[str, Any] = {
            "patient": clinic.patient(id),
            "charts": [chart_svg([chart]) for chart in clinic.readings.charts(id, since)],
            "calls": clinic.readings.as_given(Scope(id, since=since))[::-1][:RECENT],
            "alerts": [row for n, row in enumerate(clinic.alerts(id)) if n < RECENT or not row["acknowledged_at"]],
        }
        return _page(request, clinic, "patient", days=days, periods=PERIODS, **values)

    return _attempt(request, clinic, show)


@router.get("/patients/{id}/change")
def change_form(request: Request, clinic: TheClinic, id: str) -> Response:
    def show() -> Response:
        held = clinic.patient(id)
        fields = [("name", held["name"]), ("phone", held["phone"] or ""), *(("domain", own) for own in held["domains"])]
        items = record_items(domain.model for domain in clinic.domains.values())
        for name, value in held["record"].items():
            unit = held["units"].get(name)
            shown = in_words(value) + (f" {unit}" if unit and name in items and unit != items[name].unit else "")
            fields += [(_ITEM + name, shown), (f"was.{_ITEM}{name}", shown)]
        return _form(request, clinic, id, Fields(fields))

    return _attempt(request, clinic, show)


@router.post("/patients/{id}/change")
def change(request: Request, clinic: TheClinic, id: str, fields: Posted) -> Response:
    try:
        changed = clinic.change(id, **_details(fields))
    except OntovoxError as error:
        return _form(request, clinic, id, fields, error)
    return _after(request, clinic, changed)


@router.post("/patients/{id}/pin")
def reset_pin(request: Request, clinic: TheClinic, id: str, fields: Posted) -> Response:
    return _attempt(request, clinic, lambda: _after(request, clinic, clinic.reset_pin(id, fields.get("pin") or None)))


@router.post("/patients/{id}/unlock")
def unlock(request: Request, clinic: TheClinic, id: str, _: Posted) -> Response:
    return _attempt(request, clinic, lambda: _after(request, clinic, clinic.unlock(id)))


@router.post("/patients/{id}/remove")
def remove(request: Request, clinic: TheClinic, id: str, fields: Posted) -> Response:
    def act() -> Response:
        if fields.get("id", "").strip() != id:
            raise OntovoxError("the id that was typed is not this patient's, so nothing was removed")
        clinic.remove(id)
        return RedirectResponse("/clinic/patients", 303)

    return _attempt(request, clinic, act)
