"""The clinician's pages. They are plain forms, which work without their script."""

from contextlib import suppress
from datetime import date, timedelta
from typing import Annotated, Any
from urllib.parse import quote

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import RedirectResponse

from ontovox.errors import OntovoxError
from ontovox.server import clinic_forms as forms
from ontovox.server.clinic_api import TheClinic
from ontovox.server.clinic_forms import Fields
from ontovox.server.clinic_plot import chart_svg
from ontovox.server.clinic_rendering import PAGE, SHOWN_ERRORS, PageRoute, Posted, render, sending
from ontovox.store.clinic import Clinic
from ontovox.store.clinic_readings import Missing, Scope
from ontovox.store.clinic_rows import Clash, Json
from ontovox.store.clinic_rules import record_items

RECENT_ALERTS = 5
PERIODS = {30: "30 days", 90: "90 days", 365: "A year", 0: "All"}

router = APIRouter(prefix="/clinic", include_in_schema=False, route_class=PageRoute)

Page = Annotated[int, Query(ge=1, le=10**6)]


def _to_patient(id: str) -> Response:
    return RedirectResponse(f"/clinic/patients/{quote(id, safe='')}", 303)


def _after(request: Request, clinic: Clinic, patient: Json) -> Response:
    """A new PIN is in this answer alone, and never in an address."""
    return render(request, clinic, "pin", patient=patient) if "pin" in patient else _to_patient(patient["id"])


def _form(
    request: Request, clinic: Clinic, id: str | None, fields: Fields, error: Exception | None = None, **more: Any
) -> Response:
    models = {name: domain.model for name, domain in clinic.domains.items()}
    items = record_items(models.values())
    users = {item: [name for name, model in models.items() if item in record_items([model])] for item in items}
    values = {"id": id, "fields": fields, "items": items, "users": users, "services": list(models), "overtaken": []}
    return render(request, clinic, "form", error, **values | more)


def _alerts(clinic: Clinic, patient: str | None, page: int, brief: bool) -> dict[str, Any]:
    """A `brief` list has every open alert, and the latest few others."""
    if brief:
        rows = clinic.alerts(patient, limit=len(clinic.alerts(patient, only_open=True)) + RECENT_ALERTS + 1)
        size = sum(not row["acknowledged_at"] for row in rows) + RECENT_ALERTS
    else:
        rows, size = clinic.alerts(patient, limit=PAGE + 1, offset=PAGE * (page - 1)), PAGE
    listing = {"patient": patient or "", "page": page, "brief": brief}
    return {"groups": clinic.by_call(rows[:size]), "more": len(rows) > size, "listing": listing}


@router.get("")
def alerts(request: Request, clinic: TheClinic, patient: str = "", page: Page = 1) -> Response:
    return render(request, clinic, "alerts", **_alerts(clinic, patient or None, page, brief=False))


@router.get("/live")
def live(
    request: Request, clinic: TheClinic, patient: str = "", page: Page | None = None, brief: bool = False
) -> Response:
    """The parts of a page that its script keeps up to date. With no `page`, that is only the count of alerts."""
    return render(request, clinic, "live", **(_alerts(clinic, patient or None, page, brief) if page else {}))


@router.post("/alerts")
def acknowledge(request: Request, clinic: TheClinic, fields: Posted) -> Response:
    """A call's alerts, each as it was shown."""
    patient, refusal = fields.get("patient"), None
    for id, _, raised_at in (shown.partition(" ") for shown in fields.getlist("alert")):
        try:
            clinic.acknowledge(int(id) if id.isdecimal() and len(id) < 20 else 0, fields.get("by", ""), raised_at)
        except OntovoxError as error:
            refusal = error
    if refusal:
        return render(request, clinic, "alerts", refusal, **_alerts(clinic, None, 1, brief=False))
    with suppress(Missing):
        return _to_patient(clinic.patient(patient or "")["id"])
    return RedirectResponse("/clinic", 303)


@router.get("/overdue")
def overdue(request: Request, clinic: TheClinic, page: Page = 1) -> Response:
    rows = clinic.overdue()
    return render(request, clinic, "overdue", rows=rows[PAGE * (page - 1) :][: PAGE + 1], total=len(rows), page=page)


@router.get("/patients")
def patients(request: Request, clinic: TheClinic, search: str = "", page: Page = 1, removed: bool = False) -> Response:
    rows = clinic.patients(search, PAGE + 1, PAGE * (page - 1))
    unenrolled = [] if search or page > 1 else clinic.unenrolled()
    return render(
        request, clinic, "patients", rows=rows, unenrolled=unenrolled, search=search, page=page, removed=removed
    )


@router.get("/enrol")
def enrolment_form(request: Request, clinic: TheClinic) -> Response:
    only = list(clinic.domains) if len(clinic.domains) == 1 else []
    return _form(request, clinic, None, Fields([(forms.DOMAIN, name) for name in only]))


@router.post("/enrol")
def enrol(request: Request, clinic: TheClinic, fields: Posted) -> Response:
    try:
        if not fields.getlist(forms.DOMAIN):
            raise OntovoxError("tick at least one service")
        details, pin = forms.arguments(forms.edits_in(fields)), fields.get("pin") or None
        enrolled = clinic.enrol(fields.get("id", ""), **details, pin=pin, request=sending(request, fields))
    except SHOWN_ERRORS as error:
        return _form(request, clinic, None, fields, error)
    return _after(request, clinic, enrolled)


@router.get("/patients/{id}")
def patient(
    request: Request, clinic: TheClinic, id: str, days: Annotated[int, Query(ge=0, le=9999)] = 0, page: Page = 1
) -> Response:
    since = date.today() - timedelta(days) if days else None
    values: dict[str, Any] = _alerts(clinic, id, 1, brief=True) | {
        "patient": clinic.with_targets(id),
        "charts": [chart_svg([chart]) for chart in clinic.readings.charts(id, since)],
        "calls": clinic.readings.as_given(Scope(id, since=since))[::-1],
    }
    return render(request, clinic, "patient", days=days, periods=PERIODS, page=page, **values)


@router.get("/patients/{id}/change")
def change_form(request: Request, clinic: TheClinic, id: str) -> Response:
    return _form(request, clinic, id, forms.filled(forms.texts_of(clinic, clinic.patient(id)), {}))


@router.post("/patients/{id}/change")
def change(request: Request, clinic: TheClinic, id: str, fields: Posted) -> Response:
    try:
        patient, edits = clinic.patient(id), forms.edits_in(fields)
        held = forms.texts_of(clinic, patient)
        if overtaken := forms.overtaken(fields, held):
            error = Clash(
                "someone else has changed what you edited. Their values are marked below; save again to replace them"
            )
            return _form(request, clinic, id, forms.filled(held, edits), error, overtaken=overtaken)
        details = forms.arguments(edits)
        changed = clinic.change(id, **details, version=patient["version"], request=sending(request, fields))
    except SHOWN_ERRORS as error:
        return _form(request, clinic, id, fields, error)
    return _after(request, clinic, changed)


@router.post("/patients/{id}/pin")
def reset_pin(request: Request, clinic: TheClinic, id: str, fields: Posted) -> Response:
    reset = clinic.reset_pin(id, fields.get("pin") or None, fields.get("version"), sending(request, fields))
    return _after(request, clinic, reset)


@router.post("/patients/{id}/unlock")
def unlock(clinic: TheClinic, id: str, _: Posted) -> Response:
    return _to_patient(clinic.unlock(id)["id"])


@router.get("/patients/{id}/discharge")
def discharge_question(request: Request, clinic: TheClinic, id: str) -> Response:
    return render(request, clinic, "discharge", patient=clinic.patient(id))


@router.post("/patients/{id}/discharge")
def discharge(clinic: TheClinic, id: str, fields: Posted) -> Response:
    return _to_patient(clinic.change(id, [], version=fields.get("version"))["id"])


@router.post("/patients/{id}/readmit")
def readmit(request: Request, clinic: TheClinic, id: str, fields: Posted) -> Response:
    return _after(request, clinic, clinic.readmit(id, fields.get("version")))


def _removal(request: Request, clinic: Clinic, id: str, error: Exception | None = None) -> Response:
    held = {"patient": clinic.patient(id), "unseen": clinic.alerts(id, only_open=True)}
    return render(request, clinic, "remove", error, calls=len(clinic.readings.as_given(Scope(id))), **held)


@router.get("/patients/{id}/remove")
def removal_question(request: Request, clinic: TheClinic, id: str) -> Response:
    return _removal(request, clinic, id)


@router.post("/patients/{id}/remove")
def remove(request: Request, clinic: TheClinic, id: str, fields: Posted) -> Response:
    try:
        if fields.get("id", "").strip() != id:
            raise OntovoxError("the id that was typed is not this patient's, so nothing was removed")
        # A second click finds them gone.
        with suppress(Missing):
            clinic.remove(id, fields.getlist("seen"), fields.get("version"))
    except OntovoxError as error:
        return _removal(request, clinic, id, error)
    return RedirectResponse("/clinic/patients?removed=true", 303)
