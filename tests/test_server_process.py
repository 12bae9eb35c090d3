import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import httpx
import pytest
from serving import PATIENCE, Server
from sqlalchemy.exc import OperationalError
from starlette.testclient import TestClient

from ontovox.server.app import create_app
from ontovox.server.guards import Access

REPLIES = ["she is 35", "female", "no", "no", "no", "no", "yes", *["no"] * 7, "yes"]


@pytest.fixture(scope="module")
def expected(referral):
    dialogue = referral.start(pace="stepwise")
    return [dialogue.turn.as_json(), *(dialogue.reply(reply).as_json() for reply in REPLIES)]


def start(server):
    body = {"domain": "breast-referral", "pace": "stepwise"}
    return "/api/dialogues/" + server.client.post("/api/dialogues", json=body).json()["id"]


def answer(server, url, number):
    return server.client.post(f"{url}/replies", json={"text": REPLIES[number], "turn": number}).json()["turn"]


def test_a_killed_server_loses_no_acknowledged_reply(tmp_path, store_url, expected):
    acknowledged = {}

    def talk(server):
        with suppress(httpx.TransportError):
            for _ in range(100):
                acknowledged[url := start(server)] = 0
                for number in range(len(REPLIES)):
                    assert answer(server, url, number) == expected[number + 1]
                    acknowledged[url] = number + 1

    with ThreadPoolExecutor(8) as pool, Server(tmp_path, "breast-referral", "--workers", 2, store=store_url) as server:
        callers, deadline = [pool.submit(talk, server) for _ in range(8)], time.monotonic() + PATIENCE
        while sum(acknowledged.copy().values()) < 60 and time.monotonic() < deadline:
            time.sleep(0.005)
        server.kill()
        for caller in callers:
            caller.result()
    assert sum(acknowledged.values()) >= 60 and min(acknowledged.values()) < len(REPLIES)
    with Server(tmp_path, "breast-referral", store=store_url) as server:
        for url, count in acknowledged.items():
            found = server.client.get(url).json()
            assert found["number"] in (count, count + 1) and found["turn"] == expected[found["number"]]
            assert [answer(server, url, number) for number in range(count, len(REPLIES))] == expected[count + 1 :]


def test_two_servers_start_together_and_serve_one_dialogue_turn_about(tmp_path, store_url, expected):
    with ThreadPoolExecutor(2) as pool:
        starting = [pool.submit(Server, tmp_path, "breast-referral", store=store_url) for _ in range(2)]
    with starting[0].result() as one, starting[1].result() as other:
        url = start(one)
        assert [answer((other, one)[number % 2], url, number) for number in range(len(REPLIES))] == expected[1:]
        assert one.client.get(url).json()["turn"]["outcome"] == "urgent"
        assert one.client.post(f"{url}/replies", json={"text": "no"}).status_code == 409


@pytest.mark.parametrize(
    ("kind", "status"), [(KeyError, 500), (lambda text: OperationalError(text, {}, OSError()), 503)]
)
def test_a_failure_is_logged_without_the_id_or_the_words(tmp_path, referral, caplog, kind, status):
    app = create_app([referral], str(tmp_path / "store.sqlite"), Access())

    def fail(id, exchange, *_):
        raise kind(f"{id} {exchange.reply}")

    app.state.service.take = fail
    with TestClient(app, base_url="http://localhost") as client:
        failed = client.post("/api/dialogues/its-id/replies", json={"text": "a lump"})
    logged = " ".join(record.getMessage() for record in caplog.records if record.name == "ontovox.server")
    assert (failed.status_code, "Error" in logged) == (status, True)
    assert not any(secret in logged + failed.text for secret in ("its-id", "a lump"))


def test_what_stops_the_server_starting_is_named(cli, tmp_path, monkeypatch):
    monkeypatch.delenv("ONTOVOX_TOKEN", raising=False)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        for arguments, cause in [
            (["breast-referral"], "already in use"),
            (["--allow-host", "clinic.example"], "set ONTOVOX_TOKEN"),
            (["breast-referral", "breast-referral"], "two of the domains"),
            (["--recogniser", "ears"], "unknown recogniser"),
        ]:
            done = cli("serve", *arguments, "--port", taken.getsockname()[1], "--store", tmp_path / "store.sqlite")
            assert (done.returncode, cause in done.stderr, len(done.stderr.splitlines())) == (2, True, 1), done.stderr


def test_without_the_extra_it_says_what_to_install():
    program = "import sys; sys.modules['uvicorn'] = None; from ontovox.cli import main; main()"
    done = subprocess.run([sys.executable, "-c", program, "serve"], capture_output=True, text=True, timeout=PATIENCE)
    assert (done.returncode, done.stderr) == (2, "ontovox: uvicorn is missing; run: pip install 'ontovox[server]'\n")
