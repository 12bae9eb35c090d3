"""Arguments and options that several commands share."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, TypeVar

from typer import Argument, Option

from ontovox.errors import OntovoxError

DomainName = Annotated[
    str, Argument(metavar="DOMAIN", help="A bundled domain, such as breast-referral, or the path of a plan file.")
]
Json = Annotated[bool, Option("--json", help="Print JSON.")]
_TOLERANCES = (
    "1: answer only the question. 2: also volunteer other items. "
    "3: also use more general or more specific terms. 4: also ask questions back."
)
Tolerance = Annotated[int, Option(help=_TOLERANCES)]
ToleranceOrTuning = Annotated[int | None, Option(help=f"{_TOLERANCES} Default: the plan's tuning, or else 4.")]
Verify = Annotated[
    str,
    Option(
        metavar="MODE",
        help="none; implicit (echo each answer); explicit (confirm each); or adaptive (echo what is sure, "
        "confirm what is not, and read everything back at the end).",
    ),
]
Pace = Annotated[
    str | None,
    Option(
        metavar="stepwise|brief",
        parser=str.lower,
        help="Ask for one item a turn, or as few questions as can be. Default: the plan's pace.",
    ),
]
Breadth = Annotated[
    str,
    Option(
        metavar="core|full", parser=str.lower, help="core is a small language; full covers more of what people say."
    ),
]
Policy = Annotated[Path | None, Option(metavar="FILE", help="Follow a strategy from `ontovox learn`.")]
Readers = Annotated[
    list[str] | None,
    Option(
        "--reader",
        metavar="NAME",
        help="Consult similar or model about words that are left unread. Repeatable. Default: the plan's readers.",
    ),
]
At = Annotated[str | None, Option(metavar="ITEM", help="Start at this item's question.")]
Distance = Annotated[
    int | None, Option(metavar="N", help="Take in concepts at most N is-a links above or below the plan's own.")
]
IcDistance = Annotated[
    float | None,
    Option(metavar="X", help="Take in only concepts whose information content (0 to 1) differs by at most X."),
]
RecogniserName = Annotated[
    str,
    Option(
        "--recogniser", metavar="NAME", help="neural, which downloads 120 MB once; or pocketsphinx, which is weaker."
    ),
]
Model = Annotated[
    str | None, Option("--model", metavar="NAME", help="The recogniser's model: a folder or a Hugging Face name.")
]
StoreUrl = Annotated[
    str | None,
    Option(
        "--store",
        metavar="URL",
        envvar="ONTOVOX_STORE",
        help="A SQLite file, sqlite:///PATH or postgresql://USER@HOST/DATABASE. Default: a file in your data folder.",
    ),
]
Corpus = Annotated[
    list[Path] | None,
    Option(metavar="FILE", help="Your own replies, as JSON Lines; may be repeated. Default: a simulated user's."),
]
Seed = Annotated[int, Option(metavar="S", help="The same seed gives the same result.")]
Snr = Annotated[float, Option(metavar="DB", help="How far speech stands above noise or reverberation.")]
Confusion = Annotated[float, Option(help="How readily the simulated recogniser mistakes a word: 0.01 to 1.")]
Workers = Annotated[int | None, Option(min=1, max=61, help="Processes. Default: one a core, up to 4.")]
Scheduler = Annotated[
    str | None, Option(metavar="ADDRESS", help="Run on this Dask cluster, whose workers have Ontovox and the plan.")
]

Level = TypeVar("Level")
_MOST_WORKERS = 4


def reader_names(given: list[str] | None) -> tuple[str, ...] | None:
    return tuple(name.lower() for name in given) if given else None


def worker_count(given: int | None) -> int:
    return given or min(os.cpu_count() or 1, _MOST_WORKERS)


def pairs_of(arguments: list[str] | None, usage: str) -> dict[str, str]:
    pairs: dict[str, str] = {}
    for argument in arguments or []:
        name, _, value = (part.strip() for part in argument.partition("="))
        if not name or not value:
            raise OntovoxError(f"{usage}, not {argument!r}")
        if pairs.setdefault(name, value) != value:
            raise OntovoxError(f"{name} is given twice, as {pairs[name]} and {value}")
    return pairs


def levels(option: str, text: str, convert: Callable[[str], Level]) -> tuple[Level, ...] | None:
    try:
        return tuple(convert(part.strip()) for part in text.split(",")) if text else None
    except ValueError as error:
        raise OntovoxError(f"--{option} takes numbers with commas between, not {text!r}") from error
