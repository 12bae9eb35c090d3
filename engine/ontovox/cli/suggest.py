"""`ontovox suggest`."""

from pathlib import Path
from typing import Annotated

from typer import Argument

from ontovox.cli import options
from ontovox.cli.output import print_json


def suggest(
    domain: options.DomainName,
    replies: Annotated[
        list[Path],
        Argument(
            metavar="REPLIES...",
            help="Text with one reply a line; a corpus (.jsonl); a manifest (.csv); or saved dialogues (.json).",
        ),
    ],
    as_json: options.Json = False,
) -> None:
    """List the phrases that went unread, with the nearest concepts, as synonyms to paste into the plan.

    It needs the `similar` extra, and downloads 24 MB once.
    """
    from ontovox.api import load
    from ontovox.research.suggestions import as_yaml, read_replies, suggestions

    loaded = load(domain, readers=())
    found = suggestions(loaded, [reply for path in replies for reply in read_replies(path)])
    if as_json:
        print_json([vars(each) | {"nearest": [near._asdict() for near in each.nearest]} for each in found])
    else:
        print("\n".join(as_yaml(loaded.model, found)))
