"""A full disk, or a standard output that fails, gives a clear error and loses nothing."""

import json
import os
import resource
import stat
import subprocess
import sys
from pathlib import Path

import pytest
from clinic_cases import PIN, PRESSURE, clinic_of, signs_in

from ontovox.errors import OntovoxError
from ontovox.files.writing import write_file, write_files
from ontovox.store import Store

SAVED = Path(__file__).parent / "saved" / "version-1.json"
STORE = ("--store", "store.sqlite")
DECIDE = ("decide", "breast-referral", "cases.csv")
NO_SPACE = "standard output: no space left on device"

needs_dev_full = pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")


@pytest.fixture
def run(tmp_path):
    (tmp_path / "cases.csv").write_text("age,breast_lump\n" + "35,yes\n" * 20)

    def run(*arguments, stdout=subprocess.PIPE, stdin="", before=None):
        command = [sys.executable, "-B", "-m", "ontovox", *map(str, arguments)]
        streams = {"input": stdin, "stdout": stdout, "stderr": subprocess.PIPE}
        return subprocess.run(command, **streams, text=True, cwd=tmp_path, timeout=300, preexec_fn=before)

    return run


@pytest.fixture
def clinic(tmp_path):
    clinic = clinic_of(Store(str(tmp_path / "store.sqlite")))
    clinic.enrol("2001", [PRESSURE], pin=PIN)
    yield clinic
    clinic.store.close()


def room_for(size):
    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


def names_in(folder):
    return sorted(path.name for path in folder.rglob("*"))


@pytest.mark.parametrize("command", [DECIDE, ("export", SAVED, "--format", "html"), ("graph", "breast-referral")])
def test_a_full_disk_keeps_the_old_file_and_leaves_no_new_one(run, tmp_path, command):
    (tmp_path / "old.svg").write_text("earlier results")
    for name in ("old.svg", "new.svg"):
        done = run(*command, "--out", name, "--force", before=room_for(500))
        assert (done.returncode, done.stderr) == (2, f"ontovox: {name}: file too large\n")
    assert (tmp_path / "old.svg").read_text() == "earlier results"
    assert names_in(tmp_path) == ["cases.csv", "old.svg"]


def test_a_recorded_script_still_passes_after_the_disk_fills(run, tmp_path):
    done = run("chat", "breast-referral", "--record", "a.dialogue", stdin="35\nfemale\nno\n" * 9, before=room_for(500))
    assert (done.returncode, done.stderr) == (2, "ontovox: a.dialogue: file too large\n")
    assert "U: 35" in (tmp_path / "a.dialogue").read_text()
    assert run("test", "a.dialogue").returncode == 0


def test_no_file_is_replaced_unless_all_can_be(tmp_path):
    def failing():
        yield b"half"
        raise OSError("disk full")

    (tmp_path / "a").write_text("old")
    with pytest.raises(OntovoxError, match="b: disk full"):
        write_files({tmp_path / "a": b"new", tmp_path / "b": failing()}, replace=True)
    assert (names_in(tmp_path), (tmp_path / "a").read_text()) == (["a"], "old")


def test_a_replaced_file_keeps_its_permissions_and_its_symlink(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    write_file(real, b"old", private=True)
    assert stat.S_IMODE(real.stat().st_mode) == 0o600
    real.chmod(0o640)
    link.symlink_to("real")
    write_file(link, b"new", replace=True)
    assert link.is_symlink()
    assert (real.read_text(), stat.S_IMODE(real.stat().st_mode)) == ("new", 0o640)


@pytest.mark.parametrize("has_links", [True, False])
def test_a_name_that_is_taken_during_writing_is_not_replaced(tmp_path, monkeypatch, has_links):
    def refuse(*_):
        raise PermissionError("no links here")

    def overtaken():
        (tmp_path / "a").write_text("theirs")
        yield b"ours"

    if not has_links:
        monkeypatch.setattr(os, "link", refuse)
    with pytest.raises(OntovoxError):
        write_file(tmp_path / "a", overtaken())
    write_file(tmp_path / "b", b"ours")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"a": "theirs", "b": "ours"}


def test_a_named_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write_file(pipe, b"through", replace=True)
        assert reader.read() == b"through"
    assert pipe.is_fifo()


def test_dev_stdout_is_the_pipe_or_the_file_that_the_shell_gave(run, tmp_path):
    command = ("export", SAVED, "--format", "fhir", "--out", "/dev/stdout")
    piped = run(*command).stdout
    assert json.loads(piped)["resourceType"] == "QuestionnaireResponse"
    (tmp_path / "log").write_text("before\n")
    with (tmp_path / "log").open("a") as log:
        run(*command, "--force", stdout=log)
    assert (tmp_path / "log").read_text() == f"before\n{piped}"


@needs_dev_full
@pytest.mark.parametrize(
    "command",
    [
        ("--help",),
        DECIDE,
        (*DECIDE, "--json"),
        ("export", SAVED, "--format", "html"),
        ("chat", "breast-referral"),
        ("demo", "referral"),
        ("schema",),
        ("concepts", "breast-referral"),
        ("serve", "campus", "--port", "0", *STORE),
    ],
)
def test_a_full_standard_output_is_one_line_of_error(run, command):
    with Path("/dev/full").open("w") as full:
        done = run(*command, stdout=full)
    assert (done.returncode, done.stderr) == (2, f"ontovox: {NO_SPACE}\n")


def test_a_closed_standard_output_fails_only_a_command_that_prints(run, tmp_path):
    done = run("schema", before=lambda: os.close(1))
    assert (done.returncode, done.stderr) == (2, "ontovox: standard output: bad file descriptor\n")
    assert run(*DECIDE, "--out", "results.csv", before=lambda: os.close(1)).returncode == 0


def unread_pipe():
    reading, writing = os.pipe()
    os.close(reading)
    return os.fdopen(writing, "w")


@pytest.mark.parametrize("command", [("schema",), ("graph", "breast-referral"), ("concepts", "breast-referral")])
def test_a_reader_that_has_had_enough_is_no_error_to_report(run, command):
    with unread_pipe() as pipe:
        done = run(*command, stdout=pipe)
    assert (done.returncode, done.stderr) == (1, "")


@needs_dev_full
@pytest.mark.parametrize("options", [(), ("--json",)])
@pytest.mark.parametrize("opened", [lambda: Path("/dev/full").open("w"), unread_pipe])  # noqa: SIM115
def test_a_pin_that_could_not_be_shown_changes_nothing(run, clinic, opened, options):
    before = clinic.patients()
    with opened() as output:
        enrolling = run("clinic", "enrol", "2002", "--domain", PRESSURE, *STORE, *options, stdout=output)
        resetting = run("clinic", "reset-pin", "2001", *STORE, *options, stdout=output)
    assert (enrolling.returncode, resetting.returncode) == (2, 2)
    assert enrolling.stderr.endswith("so patient 2002 was not enrolled\n")
    assert resetting.stderr.endswith("so patient 2001 was not changed\n")
    assert clinic.patients() == before
    assert signs_in(clinic, "2001", PIN)
