"""`ontovox graph`."""

import sys
from typing import Annotated

import typer

from ontovox.cli import options
from ontovox.cli.output import print_json
from ontovox.cli.writing import Force, Out, write_out
from ontovox.errors import OntovoxError, unknown

_FORMATS = {"svg": "svg", "dot": "dot", "gv": "dot"}


def graph(
    domain: options.DomainName,
    concepts: Annotated[bool, typer.Option("--concepts", help="Draw the expanded concepts, not the tasks.")] = False,
    format: Annotated[
        str | None, typer.Option(help="svg, or dot for Graphviz. Default: from the name of --out, or else svg.")
    ] = None,
    out: Out = None,
    force: Force = False,
    distance: options.Distance = None,
    ic_distance: options.IcDistance = None,
    as_json: options.Json = False,
) -> None:
    """Draw a plan, or its concepts.

    The shapes are PROforma's: a plan is a rounded box, an enquiry a diamond, a decision a circle and an action
    a square. Arrows show `after`.
    """
    from ontovox.api import load
    from ontovox.authoring import drawing

    asked = (format or (out.suffix[1:] if out else "") or "svg").lower()
    if asked not in _FORMATS:
        raise OntovoxError(unknown("format", asked, ("svg", "dot")))
    format, model = _FORMATS[asked], load(domain, distance, ic_distance, readers=()).model
    if concepts:
        text = drawing.concepts_svg(model) if format == "svg" else drawing.concepts_dot(model)
    else:
        text = drawing.plan_svg(model.plan) if format == "svg" else drawing.plan_dot(model.plan)
    if out:
        write_out(out, text, force, [model.plan.path])
    if as_json:
        print_json({"format": format} | ({"file": str(out)} if out else {"text": text}))
    elif not out:
        sys.stdout.buffer.write(text.encode())
