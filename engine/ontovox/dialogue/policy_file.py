"""A policy as plain JSON, tied to the plan that it was learned for."""

import hashlib
import json
from collections.abc import Container, Mapping
from os import PathLike
from pathlib import Path
from typing import Any

from ontovox.dialogue.evidence import SIGNS, Suspicion
from ontovox.dialogue.policy import (
    ALTERNATIVES,
    SUSPICION_FEATURES,
    Choice,
    Network,
    Policy,
    feature_count,
    register_features,
)
from ontovox.errors import OntovoxError, Place
from ontovox.files import read_text
from ontovox.linking import DomainModel

FORMAT = "ontovox-policy-2"
_FIRST_FORMAT = "ontovox-policy-1"
MAX_MEGABYTES = 2
_LARGEST_WEIGHT = 1e6

PolicySource = str | PathLike[str] | Mapping[str, Any]
"""A policy's file, or its contents."""


def policy_data(policy: Policy) -> dict[str, Any]:
    networks = {str(choice): network._asdict() for choice, network in policy.networks.items()}
    weights = dict(zip(SIGNS, policy.suspicion.weights, strict=True))
    return {
        "format": FORMAT,
        "domain": policy.model.plan.name,
        "plan": _shape(policy.model),
        "suspicion": {"weights": weights, "unscored": policy.suspicion.unscored},
        "networks": networks,
    }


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
    if not (
        isinstance(data, Mapping)
        and data.get("format") in (FORMAT, _FIRST_FORMAT)
        and isinstance(data.get("domain"), str)
    ):
        raise OntovoxError("this is not a policy; `ontovox learn` writes one", place)
    return data


def read_policy(source: PolicySource, model: DomainModel, tolerance: int = 4) -> Policy:
    data, name = read_policy_data(source), model.plan.name
    place = Place(Path(source)) if isinstance(source, str | PathLike) else None
    if data["domain"] != name:
        raise OntovoxError(f"the policy was learned for {data['domain'][:80]}, not for {name}", place)
    unweighed = register_features(model, _items_added_since(data.get("plan"), model, place))
    features = feature_count(model)
    try:
        networks = {Choice(choice): Network(**parts) for choice, parts in data["networks"].items()}
        if data["format"] == _FIRST_FORMAT:
            unweighed.update(range(features - SUSPICION_FEATURES, features))
            suspicion = Suspicion()
        else:
            suspicion = Suspicion([data["suspicion"]["weights"][sign] for sign in SIGNS], data["suspicion"]["unscored"])
        networks = {choice: _widened(network, sorted(unweighed)) for choice, network in networks.items()}
        whole = _moderate([*suspicion.weights, suspicion.unscored]) and all(
            choice in ALTERNATIVES and _fits(network, features) for choice, network in networks.items()
        )
    except (AttributeError, KeyError, TypeError, ValueError):
        whole = False
    if not whole:
        raise OntovoxError("the policy's weights are damaged; learn it again", place)
    return Policy(model, networks, suspicion, invites=tolerance > 1)


def _items_added_since(shape: object, model: DomainModel, place: Place | None) -> list[str]:
    added = [name for name, _ in model.plan.added_items]
    for known in range(len(added), -1, -1):
        if shape == _shape(model, added[known:]):
            return added[known:]
    raise OntovoxError(f"the items or tasks of {model.plan.name} have changed since the policy was learned", place)


def _widened(network: Network, unweighed: list[int]) -> Network:
    """Features that the network was learned without get no weight."""
    hidden = [list(row) for row in network.hidden]
    for row in hidden:
        for position in unweighed:
            row.insert(position, 0)
    return network._replace(hidden=hidden)


def _moderate(numbers: list[float]) -> bool:
    return all(abs(number) < _LARGEST_WEIGHT for number in numbers)


def _fits(network: Network, features: int) -> bool:
    numbers = [network.offset, *network.biases, *network.output, *(n for row in network.hidden for n in row)]
    return (
        len(network.hidden) == len(network.biases) == len(network.output)
        and all(len(row) == features for row in network.hidden)
        and _moderate(numbers)
    )


def _shape(model: DomainModel, without: Container[str] = ()) -> str:
    """Rewording a plan leaves its policy valid."""
    items = [
        (path, str(item.type), item.external, item.critical)
        for path, item in model.all_items.items()
        if path not in without and path.partition(".")[0] not in without and not item.detail_of
    ]
    tasks = [name for name in model.plan.tasks if name not in without]
    return hashlib.sha256(repr((items, tasks)).encode()).hexdigest()[:20]
