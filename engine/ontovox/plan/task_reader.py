"""Reads the `tasks` section of a plan."""

from collections.abc import Callable
from typing import Any

from ontovox.errors import Problems, unknown
from ontovox.files.yaml_nodes import Node
from ontovox.meaning import UNDECIDED, Severity
from ontovox.plan.alarms import read_severity
from ontovox.plan.item_reader import flag_of, read_condition, read_name, text_of
from ontovox.plan.model import Action, Argument, Candidate, Choose, Cycle, Decision, Enquiry, Group, Named, Stance, Task

MAX_ROUNDS = 1000
MAX_DEPTH = 50
COMMON_KEYS = ("after", "when", "wait", "trigger", "optional")
KIND_KEYS = {
    "plan": ("tasks", "include", "repeat", "abort", "terminate"),
    "enquiry": ("ask", "optional_data", "repeat"),
    "decision": ("candidates", "choose"),
    "action": ("say", "alert", "severity", "look_up", "list"),
}
"""Each kind's own keys; the first is required."""
CYCLE_KEYS = ("until", "at_most", "times")
CANDIDATE_KEYS = (*map(str, Stance), "label", "threshold", "otherwise")
ARGUMENT_KEYS = ("when", "because", "source", "weight")


def _read_names(node: Node | None) -> tuple[Named, ...]:
    return tuple(Named(*name) for name in node.names()) if node else ()


class TaskReader:
    def __init__(self, problems: Problems, include: Callable[[Node, str], tuple[str, ...]]) -> None:
        self._problems = problems
        self._include = include
        self._tasks: dict[str, Task | None] = {}
        self._depths: dict[str | None, int] = {None: 0}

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
        fields = node.fields((kind, *COMMON_KEYS, *KIND_KEYS[kind]))
        name = read_name(fields[kind])
        if name in self._tasks:
            raise node.fail(f"there is already a task named {name!r}")
        self._tasks[name] = None
        if KIND_KEYS[kind][0] not in fields and "include" not in fields:
            raise node.fail(f"the {kind} {name!r} needs `{KIND_KEYS[kind][0]}`")
        common: dict[str, Any] = {"name": name, "place": node.place, "parent": parent, **self._read_scheduling(fields)}
        match kind:
            case "plan":
                self._depths[name] = self._depths[parent] + 1
                if self._depths[name] > MAX_DEPTH:
                    raise node.fail(f"plans nest at most {MAX_DEPTH} deep")
                children = self._include(fields["include"], name) if "include" in fields else ()
                children += self.read(fields["tasks"], name) if "tasks" in fields else ()
                self._tasks[name] = Group(children=children, **common)
            case "enquiry":
                optional_data = _read_names(fields.get("optional_data"))
                self._tasks[name] = Enquiry(ask=_read_names(fields["ask"]), optional_data=optional_data, **common)
            case "action":
                if "look_up" in fields and "list" in fields:
                    raise node.fail("an action has `look_up` or `list`, not both")
                common |= {"look_up": text_of(fields, "look_up") or text_of(fields, "list"), "lists": "list" in fields}
                common["severity"] = read_severity(fields, Severity.URGENT)
                self._tasks[name] = Action(say=fields["say"].text(), alert=text_of(fields, "alert"), **common)
            case "decision":
                choose = fields["choose"].word("rule", list(map(str, Choose))) if "choose" in fields else "priority"
                candidates = self._read_candidates(fields["candidates"])
                self._tasks[name] = Decision(candidates=candidates, choose=Choose(choose), **common)
        return name

    def _read_scheduling(self, fields: dict[str, Node]) -> dict[str, Any]:
        """When a task of any kind starts, ends and repeats."""
        found: dict[str, Any] = {"after": _read_names(fields.get("after"))}
        for key in sorted(fields.keys() & {"when", "wait", "trigger", "abort", "terminate"}):
            with self._problems.caught():
                found[key] = read_condition(fields[key])
        with self._problems.caught():
            found["optional"] = flag_of(fields, "optional")
            found["repeat"] = _read_cycle(fields["repeat"]) if "repeat" in fields else None
        return found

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
            otherwise=flag_of(fields, "otherwise"),
        )


def _read_argument(node: Node, candidate: str, stance: Stance) -> Argument:
    fields = node.fields(ARGUMENT_KEYS, required=["when"]) if node.is_mapping else {"when": node}
    when = read_condition(fields["when"])
    weight = fields["weight"].number() if "weight" in fields else 1
    if weight <= 0:
        raise fields["weight"].fail("a weight is above zero; put what counts against a candidate under `against`")
    because = text_of(fields, "because") or when.text.replace("_", " ")
    return Argument(candidate, stance, when, because, text_of(fields, "source"), weight)


def _read_cycle(node: Node) -> Cycle:
    fields = node.fields(CYCLE_KEYS) if node.is_mapping else {"times": node}
    if "times" in fields and "at_most" in fields:
        raise node.fail("`repeat` has `times` or `at_most`, not both")
    limit = fields.get("times") or fields.get("at_most")
    if not fields or (limit and not 1 <= limit.count() <= MAX_ROUNDS):
        raise node.fail(f"`repeat` needs `until`, or a number of `times` from 1 to {MAX_ROUNDS}")
    return Cycle(limit.count() if limit else MAX_ROUNDS, read_condition(fields["until"]) if "until" in fields else None)
