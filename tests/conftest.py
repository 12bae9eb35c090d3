import os
import subprocess
import sys
from pathlib import Path

import pytest
from building import build_domain
from hypothesis import settings

import ontovox

pytest_plugins = ["serving"]

settings.register_profile("repeatable", derandomize=True, deadline=None, database=None)
settings.load_profile("repeatable")

PUBLIC_DATA = Path(os.environ.get("ONTOVOX_TEST_DATA", Path(__file__).parents[2] / "shared"))

BICYCLE_FAULTS = {
    "fault": None,
    "brake fault": "fault",
    "worn pad|thin pad": "brake fault",
    "snapped cable": "brake fault",
    "wheel fault": "fault",
    "puncture|flat tyre|~soft tyre": "wheel fault",
    "slow puncture": "puncture",
    "snakebite puncture": "puncture",
    "pinhole puncture": "slow puncture",
    "squeak": "fault",
    "chain squeak": "squeak",
    "rust": "fault",
}
BICYCLE_PLAN = """
name: bicycle
subject: the bicycle
data:
  kind: {type: choice, values: [road, mountain, folding]}
  weight: {type: number, range: [3, 40], unit: kg}
  puncture: {concept: puncture}
  slow: {concept: slow puncture}
  pad: {concept: worn pad}
  cable: {concept: snapped cable, critical: true}
  squeak: {concept: chain squeak}
tasks:
  - enquiry: inspect
    ask: [kind, weight, puncture, slow, pad, cable, squeak]
  - decision: job
    after: [inspect]
    candidates:
      workshop:
        for: [{when: pad or cable, because: the brakes, source: the manual}]
      roadside:
        for: [puncture]
      ride_on: {otherwise: true}
"""


def pytest_sessionfinish(session):
    skipped = session.config.pluginmanager.get_plugin("terminalreporter").stats.get("skipped")
    if skipped and os.environ.get("ONTOVOX_FORBID_SKIPS"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    os.environ["XDG_CACHE_HOME"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture(scope="session")
def public_data():
    if not (PUBLIC_DATA / "data").is_dir():
        pytest.skip("needs the public test data; set ONTOVOX_TEST_DATA to its folder")
    return PUBLIC_DATA / "data"


@pytest.fixture(scope="session")
def referral():
    return ontovox.load("breast-referral")


@pytest.fixture(scope="session")
def genetics():
    return ontovox.load("genetic-risk")


@pytest.fixture(scope="session")
def bicycle(tmp_path_factory):
    return build_domain(tmp_path_factory.mktemp("bicycle"), BICYCLE_PLAN, BICYCLE_FAULTS)


@pytest.fixture
def cli(tmp_path):
    def run(*arguments, stdin=""):
        command = [sys.executable, "-m", "ontovox", *map(str, arguments)]
        return subprocess.run(command, input=stdin, capture_output=True, text=True, cwd=tmp_path, timeout=300)

    return run
