"""`ontovox simulate`."""

import json
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from ontovox.cli import options
from ontovox.cli.output import print_json, print_table, print_text
from ontovox.cli.writing import free_name, write_out
from ontovox.errors import OntovoxError
from ontovox.files import file_errors

if TYPE_CHECKING:
    from ontovox.research.simulation.channel import ErrorChannel

ErrorRate = Annotated[
    float | None,
    Option(metavar="P", help="Errors for each concept said, from 0 to 1. Default: 0.15, or what --fit finds."),
]
RepeatRate = Annotated[
    float | None,
    Option(metavar="P", help="The chance that a value said again is heard as before, right or wrong. Default: 0.2."),
]
Fit = Annotated[
    Path | None,
    Option(metavar="FILE", help="Fit the errors to a recogniser's log: a CSV of transcript, hypothesis, confidence."),
]


def simulate(
    domain: options.DomainName,
    dialogues: Annotated[int, Option(metavar="N", min=1, max=10_000_000)] = 1000,
    error_rate: ErrorRate = None,
    repeat_rate: RepeatRate = None,
    seed: options.Seed = 0,
    tolerance: options.Tolerance = 4,
    verify: options.Verify = "adaptive",
    pace: options.Pace = None,
    policy: options.Policy = None,
    words: Annotated[bool, Option("--words", help="Word each reply, so that understanding is tested too.")] = False,
    reader: options.Readers = None,
    fit: Fit = None,
    failures: Annotated[
        Path | None, Option(metavar="FOLDER", help="Save up to 20 failed dialogues there, as scripts.")
    ] = None,
    workers: options.Workers = None,
    scheduler: options.Scheduler = None,
    as_json: options.Json = False,
) -> None:
    """Have simulated users talk to the dialogue manager through a channel that makes errors."""
    from ontovox.api import load
    from ontovox.dialogue.policy_file import policy_data, read_policy
    from ontovox.research.simulation import runner
    from ontovox.research.simulation.dialogues import Setup
    from ontovox.research.workers import pool_of

    if reader and not words:
        raise OntovoxError("--reader needs --words, without which no reply is read")
    data = policy_data(read_policy(policy, load(domain, readers=()).model)) if policy else None
    setup = Setup(
        domain,
        channel_of(domain, error_rate, repeat_rate, fit),
        seed,
        tolerance,
        verify.lower(),
        data,
        words,
        options.reader_names(reader),
        pace,
    )
    with pool_of(options.worker_count(workers) if dialogues > 2 * runner.BATCH else 1, scheduler) as pool:
        tally = runner.simulate(setup, dialogues, pool)
    found = tally.measures()
    if failures:
        with file_errors(failures):
            failures.mkdir(parents=True, exist_ok=True)
        scripts = runner.failure_scripts(setup, tally.failed, failures, policy)
        for path, text in scripts.items():
            write_out(free_name(path), text, force=False, inputs=[])
        found["scripts_saved"] = len(scripts)
    print_json(found) if as_json else print_measures(found)


def channel_of(domain: str, error_rate: float | None, repeat_rate: float | None, log: Path | None) -> "ErrorChannel":
    from ontovox.api import load
    from ontovox.research.simulation.channel import ErrorChannel
    from ontovox.research.simulation.fitting import fit_channel

    channel = fit_channel(load(domain, readers=()), log) if log else ErrorChannel()
    channel = channel if repeat_rate is None else replace(channel, repeats=repeat_rate)
    return channel if error_rate is None else replace(channel, rate=error_rate)


def print_measures(found: dict[str, Any]) -> None:
    shown = {name: value for name, value in found.items() if name != "simulated" and value is not None}
    print_table([{"measure": name.replace("_", " "), "value": _cell(value)} for name, value in shown.items()])
    print_text("The users and the errors are simulated. Turns leave out the PIN, and dialogues cut short by an alert.")


def _cell(value: Any) -> str:
    match value:
        case {"turns": turns, "times": times}:
            return f"{turns} turns, seen {times:,} {'time' if times == 1 else 'times'}"
        case dict():
            return ", ".join(f"{name.replace('_', ' ')} {count:,}" for name, count in value.items())
        case [low, high]:
            return f"{low:.3f} to {high:.3f}"
    return f"{value:.3f}" if isinstance(value, float) else json.dumps(value)
