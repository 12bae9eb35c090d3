"""Finds a plan, and joins it to its ontology."""

from collections.abc import Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

from ontovox.api.domain import Domain
from ontovox.errors import OntovoxError, Place, Problems, unknown
from ontovox.files import BUNDLED, YAML_SUFFIXES, is_file, is_folder
from ontovox.linking import link
from ontovox.meaning import Reader
from ontovox.plan.reader import read_plan
from ontovox.readers import Maker


def bundled_domains() -> list[str]:
    return sorted(path.stem for path in (BUNDLED / "plans").glob("*.yaml"))


def find_plan(domain: str | PathLike[str]) -> Path:
    if not isinstance(domain, str | PathLike):
        raise OntovoxError(f"a domain is a name or a path, not {domain!r}")
    if domain in bundled_domains():
        return BUNDLED / "plans" / f"{domain}.yaml"
    path = Path(domain)
    if domain and is_folder(path):
        plans = sorted(str(plan) for suffix in YAML_SUFFIXES for plan in path.glob(f"*{suffix}"))
        advice = f"give {' or '.join(plans[:5])}" if plans else "it holds no .yaml file"
        raise OntovoxError(f"this is a folder, not a plan file; {advice}", Place(path))
    if path.suffix or len(path.parts) > 1 or is_file(path):
        return path
    raise OntovoxError(unknown("domain", domain, bundled_domains()) + " (or give the path of a plan file)")


def load(
    domain: str | PathLike[str],
    distance: int | None = None,
    ic_distance: float | None = None,
    readers: Sequence[str | Reader | Maker] | None = None,
) -> Domain:
    """Load a bundled domain by name, or a plan file by path. The distances override the plan's own limits.

    `readers` are consulted about words that the patterns leave unread. They replace those that the plan names.
    """
    overrides = {"distance": distance, "ic_distance": ic_distance}
    for name, limit in overrides.items():
        if limit is not None and not limit >= 0:
            raise OntovoxError(f"{name} cannot be {limit}")
    problems = Problems()
    plan = read_plan(find_plan(domain), problems)
    problems.raise_first()
    given: dict[str, Any] = {name: limit for name, limit in overrides.items() if limit is not None}
    unset: dict[str, Any] = dict.fromkeys(given)
    tuning = {name: setting._replace(**unset) for name, setting in plan.tuning.items()}
    model = link(replace(plan, limits=replace(plan.limits, **given), tuning=tuning), problems)
    problems.raise_first()
    return Domain(model, readers)
