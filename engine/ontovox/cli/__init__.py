"""The command line. Only the command that is run is imported, and it imports the engine, so each starts quickly."""

import gc
import io
import sys
from collections.abc import Iterable
from importlib import import_module
from keyword import iskeyword

import typer

from ontovox.cli.standard_output import checked_standard_output
from ontovox.errors import OntovoxError

_HELP = """Interviews derived from a task plan and an ontology.

Start with `ontovox demo homey-3`, then talk to it yourself with `ontovox chat breast-referral`.
Exit status is 0 for success, 1 when a check or script fails, and 2 for unusable input or a failure to write.
"""
_COMMANDS = {
    "demo": "scripts",
    "chat": "chat",
    "hear": "hear",
    "serve": "serve",
    "export": "export",
    "new": "new",
    "import": "importing",
    "test": "scripts",
    "decide": "decide",
    "graph": "graph",
    "check": "check",
    "schema": "check",
    "concepts": "concepts",
    "suggest": "suggest",
    "score": "score",
    "evaluate": "evaluate",
    "study": "study",
    "tune": "tune",
    "simulate": "simulate",
    "learn": "learn",
}
"""Each command's module."""
_GROUPS = {
    "clinic": "clinic",
    "trial": "trial",
    "experiment": "experiments",
    "grammar": "grammar",
    "ontology": "ontology",
}
_MODULES = _COMMANDS | _GROUPS
_ALLOCATIONS_BETWEEN_COLLECTIONS = 20_000
"""Most of what a command allocates lives until it ends, so Python's usual 700 wastes a tenth of the time."""


def application(names: Iterable[str] = _MODULES) -> typer.Typer:
    app = typer.Typer(
        help=_HELP,
        callback=lambda: None,
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    for name in names:
        module = import_module(f"{__name__}.{_MODULES[name]}")
        if name in _GROUPS:
            app.add_typer(module.app, name=name)
        else:
            app.command(name)(getattr(module, name + "_" * iskeyword(name)))
    return app


def main() -> None:
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    try:
        with checked_standard_output():
            application([name for name in sys.argv[1:2] if name in _MODULES] or _MODULES)()
    except OntovoxError as error:
        print(f"ontovox: {error}", file=sys.stderr)
        sys.exit(2)
