"""Times every feature through each of its interfaces, on inputs made up afresh for each run. See docs/speed.md.

Exits with 1 if a target is missed. Needs the `all`, `dev` and `bench` extras, and Linux.
"""

import argparse
import json
import os
import random
import sys
import tempfile
from importlib import import_module
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1] / "tests"))

GROUPS = (
    "turns",
    "starting",
    "ontologies",
    "grammars",
    "authoring",
    "exports",
    "questionnaires",
    "growth",
    "research",
    "load",
    "clinic",
)
HEADINGS = ("What", "Input", "Through", "Measured", "Beside", "Target")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=f"any of {', '.join(GROUPS)}; default: all")
    parser.add_argument("--seed", type=int, default=random.randrange(10**6))
    parser.add_argument("--json", action="store_true", help="print a line of JSON for each row")
    options = parser.parse_args()
    if strange := set(options.groups) - set(GROUPS):
        parser.error(f"unknown group {min(strange)}")
    print(f"seed {options.seed}", file=sys.stderr)
    missed = False
    for group in options.groups or GROUPS:
        if not options.json:
            print(f"\n### {group.title()}\n\n| {' | '.join(HEADINGS)} |\n{'|---' * len(HEADINGS)}|")
        with tempfile.TemporaryDirectory() as folder:
            # An installed package has its bytecode, and a user's first run has no cache.
            os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
            os.environ["XDG_CACHE_HOME"] = f"{folder}/cache"
            for row in import_module(f"timing.{group}").rows(Path(folder), options.seed):
                missed |= not row.met
                target = row.target if row.met else f"**missed:** {row.target}"
                print(
                    json.dumps(row._asdict()) if options.json else f"| {' | '.join([*row[:5], target])} |", flush=True
                )
    sys.exit(missed)


if __name__ == "__main__":
    main()
