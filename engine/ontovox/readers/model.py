"""The reader `model`: a language model, which may only write what the turn's JSON Schema allows."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ontovox.catalogue import say
from ontovox.errors import OntovoxError
from ontovox.linking import DomainModel
from ontovox.meaning import Claim, Expectation, Move, Reading
from ontovox.plan.items import Item, ItemType
from ontovox.readers import Setting
from ontovox.readers.endpoint import Endpoint
from ontovox.readers.json_schema import MOST_CLAIMS, TRUTHS, items_in_play, schema_of


@dataclass(frozen=True)
class LanguageModel(Endpoint):
    """Give one to `ontovox.load` among its `readers`, to name the endpoint in code and not in the environment."""

    def create(self, setting: Setting) -> "ModelReader":
        return ModelReader(setting.model, self)


def create(setting: Setting) -> "ModelReader":
    return LanguageModel.from_environment().create(setting)


class ModelReader:
    name = "model"

    def __init__(self, model: DomainModel, endpoint: Endpoint) -> None:
        self._model, self._endpoint = model, endpoint
        self.time_limit = endpoint.timeout + 0.25
        """The endpoint's own limit comes first, since its message names the setting to change."""

    def read(self, text: str, expectation: Expectation) -> Reading:
        # Nothing is taken from the reply to a check, and a reply about members would be put down to the subject.
        if expectation.move not in (Move.ASK, Move.CLARIFY) or expectation.path is not None:
            return Reading()
        items = {item.name: item for item in items_in_play(self._model, expectation, text)}
        if not items:
            return Reading()
        offered = list(items.values())
        answer = self._endpoint.complete(self._messages(text, expectation, offered), schema_of(offered))
        written = answer.get("claims") if isinstance(answer, dict) else None
        if not isinstance(written, list):
            raise OntovoxError("the model's answer does not follow the schema, so its server may not support one")
        claims = (_claim_of(each, items) for each in written[:MOST_CLAIMS])
        # Models say "unknown" of whatever was not mentioned.
        return Reading([c for c in claims if c.value is not None or c.about in expectation.items or not c.about])

    def _messages(self, text: str, expectation: Expectation, items: Sequence[Item]) -> list[dict[str, str]]:
        """The reply is only ever a JSON string. The question is the plan's, since a prompt may hold earlier answers."""
        model = self._model
        asked = [model.items[name] for name in expectation.items if name not in model.unspoken]
        question = " ".join(item.question or f"{model.label(item.name)}?" for item in asked)
        subject = model.plan.subject if model.plan.subject not in ("", say("model.second")) else say("model.speaker")
        instructions = say("model.instructions", subject=subject, items="\n".join(map(self._described, items)))
        return [
            {"role": "system", "content": instructions},
            {"role": "user", "content": json.dumps({"question": question, "reply": text}, ensure_ascii=False)},
        ]

    def _described(self, item: Item) -> str:
        """A server enforces the schema, and need not show it to the model."""
        label, name = self._model.label(item.name), item.name
        meaning = item.question or ("" if label.casefold() == name.replace("_", " ") else label)
        values = ", ".join(item.values) or (item.allowed() if item.is_numeric else "")
        if item.unit and item.unit not in values:
            values += f" ({item.unit})"
        return name + (f": {meaning}" if meaning else "") + (f" [{values}]" if values else "")


def _claim_of(written: object, items: Mapping[str, Item]) -> Claim:
    """What breaks the schema becomes a claim about nothing, to be refused and logged as any reader's would be."""
    match written:
        case {"evidence": str(words), "means": {"item": str(name), "value": value}} if name in items:
            words = words.strip(' "“”.')
            if items[name].type is not ItemType.FINDING:
                return Claim(name, value, words=words)
            if isinstance(value, str) and value in TRUTHS:
                return Claim(name, TRUTHS[value], words=words)
            return Claim("", None, words=words)
        case {"evidence": str(words)}:
            return Claim("", None, words=words)
    return Claim("", None)
