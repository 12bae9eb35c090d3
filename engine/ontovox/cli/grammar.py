"""`ontovox grammar`."""

import sys
from typing import Annotated

import typer

from ontovox.cli import options
from ontovox.cli.output import print_json, print_table, print_text

app = typer.Typer(help="Export and measure the grammars that a domain generates.", no_args_is_help=True)

Format = Annotated[str, typer.Option(help="jsgf, srgs-xml, srgs-abnf, or jsgf-plain (no tags or endless repeats).")]


@app.command()
def export(
    domain: options.DomainName,
    format: Format = "jsgf",
    tolerance: options.Tolerance = 4,
    at: options.At = None,
    distance: options.Distance = None,
    ic_distance: options.IcDistance = None,
    as_json: options.Json = False,
) -> None:
    """Print one turn's grammar, for a speech recogniser.

    It is the opening turn's, unless --at names another question.
    """
    from ontovox.api import load

    text = load(domain, distance, ic_distance).start(tolerance, at=at).grammar(format.lower())
    if as_json:
        print_json({"format": format, "grammar": text})
    else:
        sys.stdout.buffer.write(text.encode())


@app.command()
def size(
    domain: options.DomainName,
    at: options.At = None,
    distance: options.Distance = None,
    ic_distance: options.IcDistance = None,
    as_json: options.Json = False,
) -> None:
    """Show how one turn's grammar grows from tolerance 1 to 4."""
    from ontovox.api import load
    from ontovox.grammar.size import PERPLEXITY

    rows = load(domain, distance, ic_distance).grammar_sizes(at)
    if as_json:
        print_json(rows)
    else:
        print_table(rows)
        print_text(f"Concepts are the data items and related concepts that a reply may name. {PERPLEXITY}")
