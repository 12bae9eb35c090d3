"""`ontovox score`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ontovox.cli import options
from ontovox.cli.output import print_json, print_notes, print_table, print_text


def score(
    reference: Annotated[Path, Argument(metavar="REF", help="What was said, as a trn file.")],
    hypothesis: Annotated[Path, Argument(metavar="HYP", help="What was recognised, as a trn file.")],
    keep_case: Annotated[bool, Option("--case-sensitive", help="Count a difference of case as an error.")] = False,
    confusions: Annotated[int, Option(min=0, metavar="N", help="How many of the commonest errors to show.")] = 10,
    as_json: options.Json = False,
) -> None:
    """Word accuracy of two transcripts, aligned as by NIST's sclite.

    Each line is an utterance with its id last, in brackets: she has a { cyst / lump } (ann_01)
    """
    from ontovox.research import trn

    result = trn.score(reference, hypothesis, keep_case)
    if unscored := result["unscored"]:
        print_notes([f"{len(unscored)} with no hypothesis were not scored, such as {unscored[0]!r}."])
    if as_json:
        print_json(result)
        return
    print_table([result], ["sentences", "words", "correct", "substitutions", "deletions", "insertions"])
    for name, label in ("accuracy", "Word accuracy"), ("error_rate", "Word error rate"), ("sentence_recognition", ""):
        low, high = result.get(f"{name}_interval", (None, None))
        value = "not defined" if result[name] is None else f"{result[name]:.1%}"
        within = "" if low is None else f" (95% interval {low:.1%} to {high:.1%})"
        print_text(f"{label or 'Sentence recognition'}: {value}{within}")
    if rows := result["confusions"][:confusions]:
        print_table([{name: "(nothing)" if cell is None else cell for name, cell in row.items()} for row in rows])
