import pytest
from clinic_cases import PIN, PRESSURE, SUGAR, call, clinic_of, signs_in
from serving import OPERATOR, OPERATOR_TOKEN, Server, everything_in

from ontovox.server import clinic as pages
from ontovox.server import clinic_api
from ontovox.store import Store

BASIC = ("nurse", OPERATOR_TOKEN)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("clinic"), SUGAR, PRESSURE) as server:
        yield server


@pytest.fixture(scope="module")
def clinic(server):
    clinic = clinic_of(Store(server.store_url))
    clinic.enrol("2001", [PRESSURE, SUGAR], pin=PIN)
    call(clinic, PRESSURE, "2001", PIN, "270 over 100")
    yield clinic
    clinic.store.close()


def routes():
    for route in (*pages.router.routes, *clinic_api.router.routes):
        id = "1" if "alerts" in route.path else "2001"
        yield from ((method, route.path.format(id=id, format="csv")) for method in route.methods)


def test_every_route_needs_the_operator(server, clinic):
    before = everything_in(clinic.store)
    assert {server.client.request(*route).status_code for route in routes()} == {401}
    assert everything_in(clinic.store) == before


@pytest.mark.parametrize(
    "headers", [{"Origin": "http://other.example"}, {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}, {}]
)
def test_a_form_from_another_site_changes_nothing(server, clinic, headers):
    before, form = everything_in(clinic.store), {"id": "2001", "by": "x"}
    # No form can send a DELETE.
    posts = [route for route in routes() if route[0] in ("POST", "PATCH")]
    assert {server.client.request(*route, auth=BASIC, data=form, headers=headers).status_code for route in posts} == {
        403
    }
    assert everything_in(clinic.store) == before


def test_the_json_api_from_enrolment_to_removal(server, clinic):
    def ask(method, path, status=200, **body):
        response = server.client.request(method, f"/clinic/api/{path}", headers=OPERATOR, json=body or None)
        assert response.status_code == status, response.text
        return response.json() if "json" in response.headers["content-type"] else response.text

    pin = ask("POST", "patients", 201, id="2002", domains=[SUGAR], record={"glucose_unit": "mmol/L"})["pin"]
    assert "already enrolled" in ask("POST", "patients", 409, id="2002", domains=[SUGAR])["error"]
    assert "unknown field" in ask("PATCH", "patients/2002", 400, pin="1234")["error"]
    assert "2002" in [row["patient"] for row in ask("GET", "overdue")]
    ask("GET", "patients/2002/plot.svg", 404)
    call(clinic, SUGAR, "2002", pin, "80 kg", "3.5")
    assert ask("GET", "patients/2002/readings")[0]["facts"] == {"weight": 80, "glucose": 3.5}
    assert ask("PATCH", "patients/2002", record={"glucose_limit": 9})["record"]["glucose_limit"] == 9
    assert "under 9" in ask("GET", "patients/2002/plot.svg")
    [alert] = ask("GET", "alerts?patient=2002&open=true")
    assert ask("POST", f"alerts/{alert['id']}/acknowledge", by="Duty nurse")["acknowledged_by"] == "Duty nurse"
    assert len(ask("GET", "exports/fhir?patient=2002")["entry"]) == 2
    assert ",3.5," in ask("GET", "exports/csv?since=2020-01-01")
    for path in ("exports/xls", "exports/csv?since=0001-01-01", "exports/csv?domain=x", f"patients?limit={10**30}"):
        ask("GET", path, 400)
    version = ask("GET", "patients/2002")["version"]
    once = OPERATOR | {"Idempotency-Key": "a"}
    [new_pin] = {server.client.post("/clinic/api/patients/2002/pin", headers=once).json()["pin"] for _ in range(2)}
    ask("PATCH", "patients/2002", 409, domains=[], version=version)
    assert ask("PATCH", "patients/2002", domains=[])["discharged_from"] == [SUGAR]
    ask("POST", "patients/2002/readmit")
    assert signs_in(clinic, "2002", new_pin, SUGAR)
    assert not ask("POST", "patients/2002/unlock")["locked"]
    assert ask("DELETE", "patients/2002")["alerts"] == 1
    ask("GET", "patients/2002", 404)
    assert pin not in server.log
