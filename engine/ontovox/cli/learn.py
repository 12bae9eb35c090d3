"""`ontovox learn`."""

import json
import sys
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Option

from ontovox.cli import options
from ontovox.cli.output import print_json, print_text
from ontovox.cli.simulate import ErrorRate, Fit, RepeatRate, channel_of, print_measures
from ontovox.cli.writing import Force, check_out, write_out
from ontovox.errors import OntovoxError, Place


def learn(
    domain: options.DomainName,
    out: Annotated[Path, Option("--out", "-o", metavar="FILE", help="Where to write the policy, as JSON.")],
    error_rate: ErrorRate = None,
    repeat_rate: RepeatRate = None,
    seed: options.Seed = 0,
    tolerance: options.Tolerance = 4,
    dialogues: Annotated[
        int | None,
        Option(metavar="N", min=10, max=100_000, help="Explored each round. Default: up to 1,000, by their length."),
    ] = None,
    failure_cost: Annotated[
        int, Option(metavar="TURNS", min=0, max=1000, help="How many turns it is worth to avoid one wrong record.")
    ] = 35,
    fit: Fit = None,
    force: Force = False,
    workers: options.Workers = None,
    scheduler: options.Scheduler = None,
    as_json: options.Json = False,
) -> None:
    """Learn from simulated users when to confirm, to ask for several items and to read back.

    Give the file to `simulate`, `chat` or `serve` with --policy.
    """
    from ontovox.api.loading import find_plan
    from ontovox.research.learning import trainer
    from ontovox.research.simulation.dialogues import Setup
    from ontovox.research.simulation.runner import simulate
    from ontovox.research.workers import pool_of

    inputs = [find_plan(domain), *filter(None, [fit])]
    check_out(out, force, inputs)
    if not out.parent.is_dir():
        raise OntovoxError("there is no such folder", Place(out.parent))
    setup = Setup(domain, channel_of(domain, error_rate, repeat_rate, fit), seed, tolerance)
    with pool_of(options.worker_count(workers), scheduler) as pool:
        policy = trainer.learn(setup, dialogues, failure_cost, pool, lambda stage: print(stage, file=sys.stderr))
        write_out(out, json.dumps(policy) + "\n", force, inputs)
        found = simulate(replace(setup, policy=policy), 2 * (dialogues or 500), pool).measures()
    if as_json:
        print_json({"policy": str(out), **found})
    else:
        print_text(f"Wrote {out}. On dialogues that it was not trained on:")
        print_measures(found)
