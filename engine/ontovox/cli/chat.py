"""`ontovox chat`."""

import json
import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ontovox.cli import options
from ontovox.cli.export import saving
from ontovox.cli.output import print_json, print_line, print_text
from ontovox.errors import OntovoxError, Place

if TYPE_CHECKING:
    from ontovox.api import Dialogue


def chat(
    domain: options.DomainName,
    tolerance: options.Tolerance = 4,
    verify: options.Verify = "adaptive",
    at: options.At = None,
    strict: Annotated[bool, typer.Option("--strict", help="Take only whole sentences of the turn's grammar.")] = False,
    distance: options.Distance = None,
    ic_distance: options.IcDistance = None,
    save: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="FILE",
            help="Save the result to a new file, even if you leave early. Repeatable. The name gives the format: "
            ".json, .html, .fhir.json, and for a family history .svg or .fhir-family.json.",
        ),
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Hold an interview in the terminal.

    Answer in your own words. You can also say "repeat", "go back", "skip", "start again" or "stop", and ask
    "why?", "what do you mean?" or "what have you got so far?".

    With --json, each line in is {"text": "..."} or {"nbest": [{"text": "...", "confidence": 0.9}]},
    and each line out is a turn.
    """
    from ontovox.api import load

    dialogue = load(domain, distance, ic_distance).start(tolerance, verify.lower(), at=at, strict=strict)
    with saving(dialogue, save or []):
        (_converse_in_json if as_json else _converse)(dialogue)


def _converse(dialogue: "Dialogue") -> None:
    interactive = sys.stdin.isatty()
    if interactive:
        with suppress(ImportError):
            import readline  # noqa: F401 (gives `input` line editing)
    print_line("S", dialogue.turn.say)
    while not dialogue.turn.done:
        try:
            text = input("U: " if interactive else "")
        except (EOFError, KeyboardInterrupt):
            print()
            return
        if not interactive:
            print_line("U", text)
        try:
            print_line("S", dialogue.reply(text).say)
        except OntovoxError as error:
            print_text(f"Not taken: {error}.", "red")


def _converse_in_json(dialogue: "Dialogue") -> None:
    """A bad line is answered with the unchanged turn and an error, so that the caller stays in step."""
    from ontovox.api.dialogue import reply_from_json

    refused = False
    print_json(dialogue.turn.as_json())
    for number, line in enumerate(() if dialogue.turn.done else sys.stdin.buffer, 1):
        if not line.strip():
            continue
        try:
            print_json(dialogue.reply(*reply_from_json(json.loads(line))).as_json())
        except (OntovoxError, ValueError, RecursionError) as error:
            cause = error.cause if isinstance(error, OntovoxError) else f"not valid JSON: {error}"
            print_json(dialogue.turn.as_json() | {"understood": False, "error": cause})
            print(f"ontovox: {Place('standard input', number)}: {cause}", file=sys.stderr)
            refused = True
        if dialogue.turn.done:
            break
    raise typer.Exit(2 if refused else 0)
