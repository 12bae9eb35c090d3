"""A policy as plain JSON, tied to the plan that it was learned for."""

import hashlib
import json
from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Any

from ontovox.dialogue.policy import ALTERNATIVES, Choice, Network, Policy, feature_count
from ontovox.errors import OntovoxError, Place
from ontovox.files import read_text
from ontovox.linking import DomainModel

FORMAT = "ontovox-policy-1"
MAX_MEGABYTES = 2
_LARGEST_WEIGHT = 1e6

PolicySource = str | PathLike[str] | Mapping[str, Any]
"""A policy's file, or its contents."""


def policy_data(policy: Policy) -> dict[str, Any]:
    networks = {str(choice): network._asdict() for choice, network in policy.networks.items()}
    return {"format": FORMAT, "domain": policy.model.plan.name, "plan": _shape(policy.model), "networks": networks}


def read_policy_data(source: PolicySource) -> Mapping[str, Any]:
    if not isinstance(source, str | PathLike):
        data, place = source, None
    else:
        place = Place(Path(source))
        try:
            data = json.loads(read_text(Path(source), MAX_MEGABYTES))
        except (ValueError, RecursionError) as error:
            line = getattr(error, "lineno", None)
            raise OntovoxError("a policy is JSON, and this is not", Place(Path(source), line)) from error
    if not (isinstance(data, Mapping) and data.get("format") == FORMAT and isinstance(data.get("domain"), str)):
        raise OntovoxError("this is not a policy; `ontovox learn` writes one", place)
    return data


def read_policy(source: PolicySource, model: DomainModel, tolerance: int = 4) -> Policy:
    data, name = read_policy_data(source), model.plan.name
    place = Place(Path(source)) if isinstance(source, str | PathLike) else None
    if data["domain"] != name:
        raise OntovoxError(f"the policy was learned for {data['domain'][:80]}, not for {name}", place)
    if data.get("plan") != _shape(model):
        raise OntovoxError(f"the items or tasks of {name} have changed since the policy was learned", place)
    try:
        networks = {Choice(choice): Network(**parts) for choice, parts in data["networks"].items()}
        whole = all(choice in ALTERNATIVES and _fits(net, feature_count(model)) for choice, net in networks.items())
    except (AttributeError, KeyError, TypeError, ValueError):
        whole = False
    if not whole:
        raise OntovoxError("the policy's weights are damaged; learn it again", place)
    return Policy(model, networks, invites=tolerance > 1)


def _fits(network: Network, features: int) -> bool:
    numbers = [network.offset, *network.biases, *network.output, *(n for row in network.hidden for n in row)]
    return (
        len(network.hidden) == len(network.biases) == len(network.output)
        and all(len(row) == features for row in network.hidden)
        and all(abs(number) < _LARGEST_WEIGHT for number in numbers)
    )


def _shape(model: DomainModel) -> str:
    """Rewording a plan leaves its policy valid."""
    items = [(name, str(item.type), item.external, item.critical) for name, item in model.all_items.items()]
    return hashlib.sha256(repr((items, list(model.plan.tasks))).encode()).hexdigest()[:20]
