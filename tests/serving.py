"""Real servers and stores for tests, all on loopback and in temporary folders."""

import ipaddress
import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
import uuid
from contextlib import contextmanager, suppress
from datetime import timedelta
from pathlib import Path

import httpx
import psycopg
import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from sqlalchemy import insert

from ontovox.register import hash_pin
from ontovox.store import Store
from ontovox.store.schema import metadata, now, patients

OPERATOR_TOKEN = "the-operator-of-these-tests"
OPERATOR = {"Authorization": f"Bearer {OPERATOR_TOKEN}"}
PATIENCE = 120


class Server:
    """`with Server(tmp_path, "breast-referral") as server:` gives `server.url`, `.client` and `.store_url`."""

    def __init__(self, folder, *arguments, store=None, env=None):
        self.store_url = store or f"sqlite:///{folder / 'store.sqlite'}"
        self.folder = folder
        self._log = folder / f"server-{time.monotonic_ns()}.log"
        command = [sys.executable, "-m", "ontovox", "serve", "--json", "--port", "0", "--store", self.store_url]
        inherited = {name: value for name, value in os.environ.items() if name != "ONTOVOX_TOKEN"}
        with self._log.open("w") as log:
            self.process = subprocess.Popen(
                [*command, *map(str, arguments)],
                stdout=log,
                stderr=log,
                cwd=folder,
                env=inherited | {"ONTOVOX_OPERATOR_TOKEN": OPERATOR_TOKEN} | (env or {}),
                start_new_session=True,
            )
        self.url = self._wait()
        self.client = httpx.Client(base_url=self.url, timeout=PATIENCE, trust_env=False)

    @property
    def log(self):
        """All that it has printed."""
        return self._log.read_text()

    def _wait(self):
        deadline = time.monotonic() + PATIENCE
        while self.process.poll() is None and time.monotonic() < deadline:
            with suppress(ValueError, httpx.TransportError):
                url = json.JSONDecoder().raw_decode(self.log[self.log.index("{") :])[0]["url"]
                httpx.get(f"{url}/api/domains", trust_env=False, verify=False)
                return url
            time.sleep(0.05)
        self.kill()
        raise AssertionError(f"the server did not start:\n{self.log}")

    def kill(self):
        """As kill -9 does, with its workers."""
        if self.process.returncode is None:
            os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.client.close()
        self.kill()


def write_certificate(folder):
    key, name = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string("CN=localhost")
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now() - timedelta(1), now() + timedelta(1))
    address = x509.SubjectAlternativeName([x509.IPAddress(ipaddress.ip_address("127.0.0.1"))])
    certificate, pem = builder.add_extension(address, False).sign(key, hashes.SHA256()), serialization.Encoding.PEM
    (folder / "cert.pem").write_bytes(certificate.public_bytes(pem))
    (folder / "key.pem").write_bytes(
        key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    )


def enrol(store, id="2001", pin="5836", domains=("diabetes-log", "hypertension-log"), **columns):
    """`store` is a Store or its URL."""
    opened = Store(store) if isinstance(store, str) else store
    with opened.writing() as connection:
        connection.execute(insert(patients).values(id=id, pin_hash=hash_pin(pin), domains=list(domains), **columns))
    if opened is not store:
        opened.close()


@contextmanager
def postgresql():
    """The URL of a PostgreSQL cluster of its own, without a database's name."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    if not (initdb := shutil.which("initdb") or (debian and debian[-1])):
        pytest.skip("needs PostgreSQL's initdb and pg_ctl; on Debian: apt-get install postgresql")
    # PostgreSQL refuses to run as root.
    user = "nobody" if os.geteuid() == 0 else None
    with tempfile.TemporaryDirectory() as folder, socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
        probe.close()
        if user:
            shutil.chown(folder, user)

        def run(program, *arguments):
            command = [Path(initdb).resolve().with_name(program), "-D", f"{folder}/data", *arguments]
            subprocess.run(command, user=user, cwd=folder, check=True, stdout=subprocess.DEVNULL)

        run("initdb", "--username=ontovox", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync")
        run("pg_ctl", "start", "-w", "-l", f"{folder}/log", "-o", f"-h 127.0.0.1 -p {port} -k {folder}")
        try:
            yield f"postgresql://ontovox@127.0.0.1:{port}"
        finally:
            run("pg_ctl", "stop", "-w", "-m", "immediate")


@pytest.fixture(scope="session")
def cluster():
    with postgresql() as url:
        yield url


@pytest.fixture(params=["sqlite", "postgresql"])
def store_url(request, tmp_path):
    """An empty store of each kind."""
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path / 'store.sqlite'}"
    url, name = request.getfixturevalue("cluster"), f"test_{uuid.uuid4().hex}"
    with psycopg.connect(f"{url}/postgres", autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    return f"{url}/{name}"


@pytest.fixture
def store(store_url):
    store = Store(store_url)
    yield store
    store.close()


def rows(store, table):
    with store.engine.connect() as connection:
        return connection.execute(table.select().order_by(*table.primary_key)).all()


def everything_in(store):
    return repr([rows(store, table) for table in metadata.sorted_tables])
