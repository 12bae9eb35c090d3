"""Reads the `tasks` section of a plan."""

from typing import Any

from ontovox.errors import Problems, unknown
from ontovox.files.yaml_nodes import Node
from ontovox.meaning import UNDECIDED
from ontovox.plan.item_reader import read_condition, read_name, text_of
from ontovox.plan.model import Action, Argument, Candidate, Decision, Enquiry, Group, Named, Stance, Task

_COMMON_KEYS = ("after", "when")
KIND_KEYS = {
    "plan": ("tasks",),
    "enquiry": ("ask",),
    "decision": ("candidates", "choose"),
    "action": ("say",),
}
"""Each kind's own keys; the first is required."""
CANDIDATE_KEYS = (*map(str, Stance), "label", "threshold", "otherwise")
ARGUMENT_KEYS = ("when", "because", "source", "weight")


def read_names(node: Node | None) -> tuple[Named, ...]:
    return tuple(Named(*name) for name in node.names()) if node else ()


class TaskReader:
    def __init__(self, problems: Problems) -> None:
        self._problems = problems
        self._tasks: dict[str, Task | None] = {}

    @property
    def tasks(self) -> dict[str, Task]:
        return {name: task for name, task in self._tasks.items() if task}

    @property
    def unreadable(self) -> set[str]:
        return {name for name, task in self._tasks.items() if not task}

    def read(self, node: Node, parent: str | None = None) -> tuple[str, ...]:
        names = []
        for entry in node.entries():
            with self._problems.caught():
                names.append(self._read_task(entry, parent))
        return tuple(names)

    def _read_task(self, node: Node, parent: str | None) -> str:
        keys = [key.text().lower() for key, _ in node.pairs()]
        kind = next((key for key in keys if key in KIND_KEYS), None)
        if kind is None:
            raise node.fail(unknown("kind of task", "".join(keys[:1]), KIND_KEYS))
        fields = node.fields((kind, *_COMMON_KEYS, *KIND_KEYS[kind]))
        name = read_name(fields[kind])
        if name in self._tasks:
            raise node.fail(f"there is already a task named {name!r}")
        self._tasks[name] = None
        if KIND_KEYS[kind][0] not in fields:
            raise node.fail(f"the {kind} {name!r} needs `{KIND_KEYS[kind][0]}`")
        common: dict[str, Any] = {"name": name, "place": node.place, "parent": parent}
        common["after"] = read_names(fields.get("after"))
        with self._problems.caught():
            common["when"] = read_condition(fields["when"]) if "when" in fields else None
        match kind:
            case "plan":
                self._tasks[name] = Group(children=self.read(fields["tasks"], name), **common)
            case "enquiry":
                self._tasks[name] = Enquiry(ask=read_names(fields["ask"]), **common)
            case "action":
                self._tasks[name] = Action(say=fields["say"].text(), **common)
            case "decision":
                by_support = "choose" in fields and fields["choose"].word("rule", ("priority", "support")) == "support"
                candidates = self._read_candidates(fields["candidates"])
                self._tasks[name] = Decision(candidates=candidates, by_support=by_support, **common)
        return name

    def _read_candidates(self, node: Node) -> tuple[Candidate, ...]:
        candidates = tuple(self._read_candidate(*pair) for pair in node.pairs())
        if not candidates:
            raise node.fail("a decision needs at least one candidate")
        for extra in [candidate for candidate in candidates if candidate.otherwise][1:]:
            self._problems.error("only one candidate can be `otherwise`", extra.place)
        return candidates

    def _read_candidate(self, key: Node, node: Node) -> Candidate:
        name, fields = key.text(), node.fields(CANDIDATE_KEYS)
        if name == UNDECIDED:
            raise key.fail(f"{UNDECIDED!r} is the outcome when answers are missing, and cannot name a candidate")
        arguments = []
        for stance in Stance:
            for entry in fields[stance].entries() if stance in fields else ():
                with self._problems.caught():
                    arguments.append(_read_argument(entry, name, stance))
        return Candidate(
            name=name,
            label=text_of(fields, "label") or name.replace("_", " "),
            place=key.place,
            arguments=tuple(arguments),
            threshold=fields["threshold"].number() if "threshold" in fields else None,
            otherwise="otherwise" in fields and fields["otherwise"].flag(),
        )


def _read_argument(node: Node, candidate: str, stance: Stance) -> Argument:
    fields = node.fields(ARGUMENT_KEYS, required=["when"]) if node.is_mapping else {"when": node}
    when = read_condition(fields["when"])
    weight = fields["weight"].number() if "weight" in fields else 1
    if weight <= 0:
        raise fields["weight"].fail("a weight is above zero; put what counts against a candidate under `against`")
    because = text_of(fields, "because") or when.text.replace("_", " ")
    return Argument(candidate, stance, when, because, text_of(fields, "source"), weight)
