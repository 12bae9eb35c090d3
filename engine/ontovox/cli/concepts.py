"""`ontovox concepts`."""

from ontovox.cli import options
from ontovox.cli.output import print_json, print_table, print_text


def concepts(
    domain: options.DomainName,
    distance: options.Distance = None,
    ic_distance: options.IcDistance = None,
    as_json: options.Json = False,
) -> None:
    """List the concepts that a domain understands, and why each is in.

    By default that is every descendant of the plan's concepts, their parents, and those grandparents that are
    specific enough to be worth clarifying. --distance 1 keeps only parents and children.
    """
    from ontovox.api import load

    rows = load(domain, distance, ic_distance, readers=()).concepts()
    if as_json:
        print_json(rows)
    else:
        print_table(rows, ["label", "why", "information_content"])
        print_text(f"{len(rows)} concepts")
