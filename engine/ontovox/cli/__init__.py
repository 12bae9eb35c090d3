"""The command line. Commands import the engine only when they run, so that `--help` is quick."""

import io
import sys

import typer

from ontovox.cli import (
    chat,
    check,
    clinic,
    concepts,
    decide,
    evaluate,
    experiments,
    export,
    grammar,
    graph,
    hear,
    learn,
    new,
    ontology,
    score,
    scripts,
    serve,
    simulate,
    study,
    trial,
)
from ontovox.errors import OntovoxError

app = typer.Typer(
    help="""Interviews derived from a task plan and an ontology.

    Start with `ontovox demo homey-3`, then talk to it yourself with `ontovox chat breast-referral`.
    Exit status is 0 for success, 1 when a check or script fails, and 2 for unusable input.
    """,
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(scripts.demo)
app.command()(chat.chat)
app.command()(hear.hear)
app.command()(serve.serve)
app.add_typer(clinic.app, name="clinic")
app.command()(export.export)
app.command()(new.new)
app.command()(scripts.test)
app.command()(decide.decide)
app.command()(graph.graph)
app.command()(check.check)
app.command()(check.schema)
app.command()(concepts.concepts)
app.command()(score.score)
app.command()(evaluate.evaluate)
app.add_typer(trial.app, name="trial")
app.command()(study.study)
app.command()(simulate.simulate)
app.command()(learn.learn)
app.add_typer(experiments.app, name="experiment")
grammar.app.command()(experiments.prune)
app.add_typer(grammar.app, name="grammar")
app.add_typer(ontology.app, name="ontology")


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        app()
    except OntovoxError as error:
        print(f"ontovox: {error}", file=sys.stderr)
        sys.exit(2)
