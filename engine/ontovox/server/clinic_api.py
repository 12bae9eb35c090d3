"""The clinician's side as JSON, behind the operator's credential."""

import hmac
import json
from datetime import date
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Header, Query, Request, Response
from fastapi.responses import JSONResponse, StreamingResponse
from pydantic import Field

from ontovox.server import clinic_exports
from ontovox.server.bodies import Body, Refused
from ontovox.server.clinic_plot import chart_svg
from ontovox.server.errors import Forbidden, NotFound
from ontovox.server.guards import demand_operator
from ontovox.store.clinic import Clinic
from ontovox.store.clinic_readings import Scope
from ontovox.store.clinic_rows import Json


def open_clinic(request: Request) -> Clinic:
    """Every route of the clinic gets it from here, so none can be reached without the credential."""
    demand_operator(request, "the clinic")
    if request.method != "GET" and request.headers.get("sec-fetch-site", "none") not in ("same-origin", "none"):
        raise Forbidden("requests from other sites are not allowed")
    service = request.app.state.service
    return Clinic(service.store, service.domains)


TheClinic = Annotated[Clinic, Depends(open_clinic)]


async def _content(request: Request, _: TheClinic) -> bytes:
    """A browser adds a Basic credential to any site's form, but only this site's scripts can send JSON."""
    is_json = request.headers.get("content-type", "").lower().startswith("application/json")
    if not (is_json or request.headers["authorization"].lower().startswith("bearer")):
        raise Forbidden("send a Bearer token, or the Content-Type application/json")
    return await request.body() or b"{}"


Content = Annotated[bytes, Depends(_content)]


def signed(request: Request, text: bytes) -> bytes:
    """Nobody can make this without the operator's token."""
    return hmac.digest(request.app.state.access.operator_token.encode(), text, "sha256")


def _repeatable(request: Request, content: Content, idempotency_key: Annotated[str, Header()] = "") -> bytes | None:
    return signed(request, repr((request.url.path, idempotency_key, content)).encode()) if idempotency_key else None


Repeatable = Annotated[bytes | None, Depends(_repeatable)]
Count = Annotated[int, Query(ge=0, le=10**9)]
Limit = Annotated[int | None, Query(ge=1, le=10**9)]

router = APIRouter(prefix="/clinic/api", tags=["clinic"], responses={"4XX": {"model": Refused}})


class NewPin(Body):
    pin: str | None = Field(None, description="If it is left out, one is generated and given once, in the answer.")


class Enrolment(NewPin):
    id: str
    domains: list[str]
    name: str = ""
    phone: str | None = None
    record: dict[str, Any] | None = Field(None, description="The plans' external items.")


class Versioned(Body):
    version: str | None = Field(None, description="As shown. A patient who has changed since is then refused.")


class Reset(NewPin, Versioned):
    pass


class Change(Versioned):
    domains: list[str] | None = Field(None, description="An empty list is a discharge. The readings stay.")
    name: str | None = None
    phone: str | None = Field(None, description="An empty string takes it out.")
    record: dict[str, Any] | None = Field(None, description="Only the items to change. Null takes one out.")


class Acknowledgement(Body):
    by: str
    raised_at: str | None = Field(None, description="As listed. An alert that has changed since is then refused.")


def _in_ascii(value: object) -> Response:
    """What a caller said may hold half a surrogate pair."""
    return Response(json.dumps(value), media_type="application/json")


@router.get("/patients")
def list_patients(clinic: TheClinic, search: str = "", limit: Limit = None, offset: Count = 0) -> Response:
    return JSONResponse(clinic.patients(search, limit, offset))


@router.post("/patients", status_code=201, openapi_extra=Enrolment.described())
def enrol(clinic: TheClinic, content: Content, request: Repeatable) -> Json:
    """With an `Idempotency-Key`, a repeat gets the same PIN."""
    return clinic.enrol(**Enrolment.read(content).model_dump(), request=request)


@router.get("/patients/{id}")
def show_patient(clinic: TheClinic, id: str) -> Json:
    return clinic.with_targets(id)


@router.patch("/patients/{id}", openapi_extra=Change.described())
def change_patient(clinic: TheClinic, id: str, content: Content, request: Repeatable) -> Json:
    return clinic.change(id, **Change.read(content).model_dump(), request=request)


@router.post("/patients/{id}/readmit", openapi_extra=Versioned.described())
def readmit(clinic: TheClinic, id: str, content: Content) -> Json:
    """Undoes a discharge. The PIN stays."""
    return clinic.readmit(id, Versioned.read(content).version)


@router.delete("/patients/{id}")
def remove_patient(clinic: TheClinic, id: str) -> Response:
    """Erases their readings and alerts too, and gives the `unacknowledged` ones. An open emergency refuses it."""
    return _in_ascii(clinic.remove_and_report(id))


@router.post("/patients/{id}/pin", openapi_extra=Reset.described())
def reset_pin(clinic: TheClinic, id: str, content: Content, request: Repeatable) -> Json:
    """It ends their calls. With an `Idempotency-Key`, a repeat gets the same PIN."""
    return clinic.reset_pin(id, **Reset.read(content).model_dump(), request=request)


@router.post("/patients/{id}/unlock")
def unlock(clinic: TheClinic, id: str, content: Content) -> Json:
    Body.read(content)
    return clinic.unlock(id)


@router.get("/patients/{id}/readings")
def list_readings(clinic: TheClinic, id: str, since: date | None = None) -> Response:
    """What the patient gave in each call, oldest first. `disputed` names the facts that they rejected."""
    return _in_ascii(clinic.readings.as_given(Scope(id, since=since)))


@router.get("/patients/{id}/plot.svg")
def plot(clinic: TheClinic, id: str, since: date | None = None) -> Response:
    if not (charts := clinic.readings.charts(id, since)):
        raise NotFound(f"patient {id} has no readings to plot")
    return Response(chart_svg(charts), media_type="image/svg+xml")


@router.get("/alerts")
def list_alerts(
    clinic: TheClinic, patient: str | None = None, open: bool = False, limit: Limit = None, offset: Count = 0
) -> Response:
    """Those not acknowledged come first, by severity and then the newest."""
    return _in_ascii(clinic.alerts(patient, open, limit, offset))


@router.post("/alerts/{id}/acknowledge", openapi_extra=Acknowledgement.described())
def acknowledge(clinic: TheClinic, id: int, content: Content) -> Response:
    return _in_ascii(clinic.acknowledge(id, **Acknowledgement.read(content).model_dump()))


@router.get("/unenrolled")
def list_unenrolled(clinic: TheClinic) -> Response:
    """The ids that have readings and are no patient's."""
    return JSONResponse(clinic.unenrolled())


@router.get("/overdue")
def list_overdue(clinic: TheClinic) -> Response:
    return JSONResponse(clinic.overdue())


@router.get("/exports/{format}")
def export(
    clinic: TheClinic, format: str, patient: str | None = None, domain: str | None = None, since: date | None = None
) -> Response:
    """`format` is csv or fhir."""
    pieces = clinic_exports.export(clinic.readings, format, Scope(patient, domain, since))
    headers = {"Content-Disposition": f'attachment; filename="{clinic_exports.FILE_NAMES[format]}"'}
    return StreamingResponse(pieces, media_type=clinic_exports.MEDIA_TYPES[format], headers=headers)
