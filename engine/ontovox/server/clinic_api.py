"""The clinician's side as JSON, behind the operator's credential."""

import json
from datetime import date
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.responses import JSONResponse, StreamingResponse
from pydantic import Field

from ontovox.server import clinic_exports
from ontovox.server.bodies import Body, Refused
from ontovox.server.clinic_plot import chart_svg
from ontovox.server.errors import Forbidden, NotFound
from ontovox.server.guards import demand_operator
from ontovox.store.clinic import Clinic, Json
from ontovox.store.clinic_readings import Scope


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


class Change(Body):
    domains: list[str] | None = Field(None, description="An empty list ends the calls and keeps the readings.")
    name: str | None = None
    phone: str | None = Field(None, description="An empty string takes it out.")
    record: dict[str, Any] | None = Field(None, description="Only the items to change. Null takes one out.")


class Acknowledgement(Body):
    by: str
    raised_at: str | None = Field(None, description="As listed. An alert that has changed since is then refused.")


@router.get("/patients")
def list_patients(clinic: TheClinic, search: str = "", limit: Limit = None, offset: Count = 0) -> Response:
    return JSONResponse(clinic.patients(search, limit, offset))


@router.post("/patients", status_code=201, openapi_extra=Enrolment.described())
def enrol(clinic: TheClinic, content: Content) -> Json:
    return clinic.enrol(**Enrolment.read(content).model_dump())


@router.get("/patients/{id}")
def show_patient(clinic: TheClinic, id: str) -> Json:
    return clinic.patient(id)


@router.patch("/patients/{id}", openapi_extra=Change.described())
def change_patient(clinic: TheClinic, id: str, content: Content) -> Json:
    return clinic.change(id, **Change.read(content).model_dump())


@router.delete("/patients/{id}")
def remove_patient(clinic: TheClinic, id: str) -> Json:
    """Erases their readings and alerts too."""
    return clinic.remove(id)


@router.post("/patients/{id}/pin", openapi_extra=NewPin.described())
def reset_pin(clinic: TheClinic, id: str, content: Content) -> Json:
    return clinic.reset_pin(id, NewPin.read(content).pin)


@router.post("/patients/{id}/unlock")
def unlock(clinic: TheClinic, id: str, content: Content) -> Json:
    Body.read(content)
    return clinic.unlock(id)


@router.get("/patients/{id}/readings")
def list_readings(clinic: TheClinic, id: str, since: date | None = None) -> Response:
    """What the patient gave in each call, oldest first. `disputed` names the facts that they rejected."""
    # In ASCII, as unread words may hold half a surrogate pair.
    return Response(json.dumps(clinic.readings.as_given(Scope(id, since=since))), media_type="application/json")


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
    return JSONResponse(clinic.alerts(patient, open, limit, offset))


@router.post("/alerts/{id}/acknowledge", openapi_extra=Acknowledgement.described())
def acknowledge(clinic: TheClinic, id: int, content: Content) -> Json:
    return clinic.acknowledge(id, **Acknowledgement.read(content).model_dump())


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
