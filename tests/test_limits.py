"""Input at a limit is taken. Just past it, it is refused quickly and within a gigabyte, with its place and cause."""

import json
import os
import re
import subprocess
import sys

import limits_of_plans
import limits_of_records
import pytest
from past_limits import try_each

GROUPS = limits_of_plans.GROUPS | limits_of_records.GROUPS
EXTRAS = {"questionnaires": "fhirpathpy", "speech": "soundfile"}
BUSY_MACHINE = 3


@pytest.mark.parametrize("group", GROUPS)
def test_each_limit_holds_at_its_edge(group, tmp_path):
    pytest.importorskip(EXTRAS.get(group, "ontovox"))
    command = [sys.executable, __file__, group, tmp_path]
    # Each of numpy's threads reserves memory, so their number would decide whether the cap holds.
    done = subprocess.run(command, capture_output=True, text=True, env=os.environ | {"OPENBLAS_NUM_THREADS": "1"})
    assert done.returncode == 0, done.stderr
    faults, results = [], [json.loads(line) for line in done.stdout.splitlines()]
    for (name, limit), (within, past, seconds) in zip(GROUPS[group].items(), results, strict=True):
        if within or not re.match(limit.refusal, past or "") or seconds > BUSY_MACHINE * limit.seconds:
            faults.append(f"{name}: at the limit, {within}; past it, {past}, in {seconds:.1f} s")
    assert not faults, "\n".join(faults)


if __name__ == "__main__":
    try_each(GROUPS[sys.argv[1]], sys.argv[2])
