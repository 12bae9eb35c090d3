"""The command line. Only the command that is run is imported, and it imports the engine, so each starts quickly."""

import gc
import io
import sys
from collections.abc import Iterable
from importlib import import_module
from keyword import iskeyword
from typing import Any

import typer
from typer.core import TyperGroup

from ontovox.cli.standard_output import checked_standard_output
from ontovox.errors import OntovoxError

_HELP = """Interviews derived from a task plan and an ontology.

Start with `ontovox demo homey-3`, then talk to it yourself with `ontovox chat breast-referral`.
Exit status is 0 for success, 1 when a check or script fails, and 2 for unusable input or a failure to write.
"""
_SECTIONS = {
    "Start here": ("demo", "chat"),
    "For authors": ("new", "import", "check", "test", "decide", "graph", "concepts", "ontology", "suggest", "schema"),
    "For researchers": (
        "grammar",
        "study",
        "tune",
        "hear",
        "score",
        "evaluate",
        "simulate",
        "learn",
        "experiment",
        "trial",
    ),
    "For operators": ("serve", "clinic", "export"),
}
_COMMANDS = [name for names in _SECTIONS.values() for name in names]
_MODULES = {"demo": "scripts", "test": "scripts", "import": "importing", "schema": "check", "experiment": "experiments"}
"""Of the commands whose modules have other names."""
_ALLOCATIONS_BETWEEN_COLLECTIONS = 20_000
"""Most of what a command allocates lives until it ends, so Python's usual 700 wastes a tenth of the time."""


class _Listing(TyperGroup):
    """Lists commands with the whole of their first sentences, where Typer would cut them off."""

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        width = max(map(len, self.commands))
        for title, names in ({"Commands": self.commands} if ctx.parent else _SECTIONS).items():
            rows = [(name.ljust(width), self.commands[name].get_short_help_str(limit=1000)) for name in names]
            with formatter.section(title):
                formatter.write_dl(rows)


def application(names: Iterable[str] = _COMMANDS) -> typer.Typer:
    app = typer.Typer(
        cls=_Listing,
        help=_HELP,
        callback=lambda: None,
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    for name in names:
        module = import_module(f"{__name__}.{_MODULES.get(name, name)}")
        if hasattr(module, "app"):
            app.add_typer(module.app, name=name, cls=_Listing)
        else:
            app.command(name)(getattr(module, name + "_" * iskeyword(name)))
    return app


def main() -> None:
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    try:
        with checked_standard_output():
            application([name for name in sys.argv[1:2] if name in _COMMANDS] or _COMMANDS)()
    except OntovoxError as error:
        print(f"ontovox: {error}", file=sys.stderr)
        sys.exit(2)
    finally:
        # Python would otherwise search a whole vocabulary for garbage as it exits.
        gc.freeze()
