"""Arguments and options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ontovox.errors import OntovoxError

DomainName = Annotated[
    str, Argument(metavar="DOMAIN", help="A bundled domain, such as breast-referral, or the path of a plan file.")
]
Json = Annotated[bool, Option("--json", help="Print JSON.")]
Tolerance = Annotated[
    int,
    Option(
        help="1: answer only the question. 2: also volunteer other items. "
        "3: also use more general or more specific terms. 4: also ask questions back."
    ),
]
Verify = Annotated[
    str,
    Option(
        metavar="MODE",
        help="none; implicit (echo each answer); explicit (confirm each); or adaptive (echo what is sure, "
        "confirm what is not, and read everything back at the end).",
    ),
]
Policy = Annotated[Path | None, Option(metavar="FILE", help="Follow a strategy from `ontovox learn`.")]
At = Annotated[str | None, Option(metavar="ITEM", help="Start at this item's question.")]
Distance = Annotated[
    int | None, Option(metavar="N", help="Take in concepts at most N is-a links above or below the plan's own.")
]
IcDistance = Annotated[
    float | None,
    Option(metavar="X", help="Take in only concepts whose information content (0 to 1) differs by at most X."),
]


def pairs_of(arguments: list[str] | None, usage: str) -> dict[str, str]:
    pairs: dict[str, str] = {}
    for argument in arguments or []:
        name, _, value = (part.strip() for part in argument.partition("="))
        if not name or not value:
            raise OntovoxError(f"{usage}, not {argument!r}")
        if pairs.setdefault(name, value) != value:
            raise OntovoxError(f"{name} is given twice, as {pairs[name]} and {value}")
    return pairs
