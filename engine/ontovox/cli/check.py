"""`ontovox check` and `ontovox schema`."""

import json

import typer

from ontovox.cli import options
from ontovox.cli.output import print_json, print_text


def check(domain: options.DomainName, as_json: options.Json = False) -> None:
    """Find every mistake in a plan, each with its file and line.

    It looks for unknown keys, items and concepts, type errors, scheduling cycles, tasks and candidates that can never
    be reached, and data that is used but never asked. Shared terms, prompts that are awkward or in jargon, values that
    cannot be said and doubtful units are only warnings. It also lists the items that settle each other.
    """
    from ontovox.authoring.check import check_domain

    problems = check_domain(domain)
    found = [("error", error) for error in problems.errors] + [("warning", warning) for warning in problems.warnings]
    if as_json:
        print_json(
            [
                {
                    "severity": severity,
                    "file": p.place and str(p.place.file),
                    "line": p.place and p.place.line,
                    "message": p.cause,
                }
                for severity, p in found
            ]
        )
    else:
        for line in problems.implications:
            print_text(line)
        for severity, problem in found:
            where = f"{problem.place}: " if problem.place else ""
            print_text(f"{where}{severity}: {problem.cause}", "red" if severity == "error" else "yellow")
        print_text(
            f"Errors: {len(problems.errors)}. Warnings: {len(problems.warnings)}." if found else "No mistakes found."
        )
    raise typer.Exit(1 if problems.errors else 0)


def schema(as_json: options.Json = False) -> None:
    """Print the JSON Schema of plan files, so that an editor can complete them.

    Save it beside your plan, and start the plan with this line:

    # yaml-language-server: $schema=plan.schema.json
    """
    from ontovox.authoring.schema import plan_schema

    print(json.dumps(plan_schema(), indent=None if as_json else 1))
