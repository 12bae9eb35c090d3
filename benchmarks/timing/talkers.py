"""One dialogue through each interface. A turn is timed as its caller sees it, so pipes and sockets count."""

import json
import subprocess
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path

from serving import Server

import ontovox
from ontovox.api.events import reply_from_json
from ontovox.dialogue.manager import MAX_STALLS
from timing import COMMAND, HTTP, ONTOVOX, PYTHON


class Talker:
    through: str
    turn: dict

    def start(self) -> None:
        raise NotImplementedError

    def _send(self, message: dict) -> object:
        raise NotImplementedError

    def _read(self, answer) -> dict:
        return json.loads(answer)

    def reply(self, said: str | list[tuple[str, float]]) -> float:
        message = (
            {"text": said} if isinstance(said, str) else {"nbest": [{"text": t, "confidence": c} for t, c in said]}
        )
        started = time.perf_counter()
        answer = self._send(message)
        seconds = time.perf_counter() - started
        self.turn = self._read(answer)
        if not self.turn["understood"]:
            raise SystemExit(f"not understood through {self.through}: {said}")
        return seconds


class InProcess(Talker):
    through = PYTHON

    def __init__(self, plan: Path | str) -> None:
        self._domain = ontovox.load(plan)

    def start(self) -> None:
        self._dialogue = self._domain.start()
        self.turn = self._dialogue.turn.as_json()

    def _send(self, message: dict) -> object:
        return self._dialogue.reply(*reply_from_json(message))

    def _read(self, answer) -> dict:
        return answer.as_json()


class Piped(Talker):
    through = COMMAND

    def __init__(self, plan: Path | str) -> None:
        self._command, self._chat = [*ONTOVOX, "chat", str(plan), "--json"], None
        self._starts = 0

    def start(self) -> None:
        """A dialogue that is started again too often gives up, so a process serves only a few."""
        self._starts += 1
        if self._chat and not self.turn["done"] and self._starts % MAX_STALLS:
            self.reply("start again")
            return
        self.close()
        self._chat = subprocess.Popen(self._command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.turn = json.loads(self._chat.stdout.readline())
        self.reply("repeat")

    def _send(self, message: dict) -> object:
        self._chat.stdin.write(json.dumps(message).encode() + b"\n")
        self._chat.stdin.flush()
        return self._chat.stdout.readline()

    def close(self) -> None:
        if self._chat:
            self._chat.communicate()


class Served(Talker):
    through = HTTP

    def __init__(self, server: Server) -> None:
        self._connection = HTTPConnection(server.url.removeprefix("http://"))
        self._name = server.client.get("/api/domains").json()[0]["name"]

    def start(self) -> None:
        opened = json.loads(self.request("POST", "/api/dialogues", {"domain": self._name}))
        self.path, self.turn = f"/api/dialogues/{opened['id']}", opened["turn"]

    def request(self, method: str, path: str, body: dict | None = None) -> bytes:
        self._connection.request(method, path, body and json.dumps(body).encode())
        response = self._connection.getresponse()
        if response.status >= 300:
            raise SystemExit(f"{path}: {response.read()}")
        return response.read()

    def _send(self, message: dict) -> object:
        return self.request("POST", f"{self.path}/replies", message)

    def _read(self, answer) -> dict:
        return json.loads(answer)["turn"]


@contextmanager
def talkers(plan: Path | str, folder: Path) -> Iterator[list[Talker]]:
    with closing(Piped(plan)) as piped, Server(folder, plan) as server:
        yield [InProcess(plan), piped, Served(server)]
