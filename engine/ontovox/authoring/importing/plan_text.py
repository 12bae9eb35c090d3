"""A drafted plan as YAML that is pleasant to edit. PyYAML does all the quoting."""

from collections import Counter
from textwrap import wrap
from typing import Any

import yaml

from ontovox.authoring.importing.fields import Note

_WIDTH = 118
_HEADINGS = {
    "questionnaire": "# How the answers go back: the original's name, order and nesting. Take out an item here too.\n",
}


class _Stem(str):
    """Text that is written once, and then referred to."""


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return not isinstance(data, _Stem)

    def generate_anchor(self, node: yaml.Node) -> str:
        self.last_anchor_id += 1
        return f"stem{self.last_anchor_id}"

    def represent_text(self, text: str) -> yaml.Node:
        return self.represent_scalar("tag:yaml.org,2002:str", str(text), '"' if "'" in text and ": " in text else None)

    def represent_keys(self, keys: dict[str, Any]) -> yaml.Node:
        is_flat = not any(isinstance(value, dict | list) for value in keys.values())
        is_short = sum(len(f"{key}: {value}, ") for key, value in keys.items()) < _WIDTH - 40
        return self.represent_mapping("tag:yaml.org,2002:map", keys, is_flat and (is_short or "code" in keys))

    def represent_entries(self, entries: list[Any]) -> yaml.Node:
        return self.represent_sequence("tag:yaml.org,2002:seq", entries, not any(isinstance(e, dict) for e in entries))

    def serialize(self, node: Any) -> None:
        node.flow_style = False
        super().serialize(node)

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, False)


_Dumper.add_representer(_Stem, _Dumper.represent_text)
_Dumper.add_representer(str, _Dumper.represent_text)
_Dumper.add_representer(dict, _Dumper.represent_keys)
_Dumper.add_representer(list, _Dumper.represent_entries)


def plan_text(plan: dict[str, Any], notes: list[Note]) -> str:
    lines = ["Imported from a FHIR Questionnaire, and now yours to edit. Item codes and layout stay in the original."]
    lines += ["", "Not carried over as it was:"] * bool(notes)
    for note in notes:
        lines += wrap(str(note), _WIDTH, initial_indent="- ", subsequent_indent="  ", break_on_hyphens=False)
    stems = Counter(item["stem"] for item in plan["data"].values() if "stem" in item)
    shared = {text: _Stem(text) for text, uses in stems.items() if uses > 1}
    data = {
        n: item | {"stem": shared[item["stem"]]} if item.get("stem") in shared else item
        for n, item in plan["data"].items()
    }
    text = "".join(f"# {line}".rstrip() + "\n" for line in lines)
    for key, value in (plan | {"data": data}).items():
        section = yaml.dump({key: value}, Dumper=_Dumper, width=_WIDTH, allow_unicode=True, sort_keys=False)
        text += "\n" * isinstance(value, dict | list) + _HEADINGS.get(key, "") + section
    return text
