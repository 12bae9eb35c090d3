"""Reads a plan file, with the plans that it includes."""

from collections.abc import Container, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from ontovox.errors import Place, Problems
from ontovox.files import BUNDLED, is_file, read_text
from ontovox.files.yaml_nodes import Node, read_yaml
from ontovox.meaning import HANDOVER, Pace
from ontovox.plan.alarms import Alarm, default_handover, read_alarm, read_contacts, read_handover
from ontovox.plan.condition_parser import FUNCTIONS
from ontovox.plan.detail_reader import with_details
from ontovox.plan.forms.calculating import Form
from ontovox.plan.forms.outline import Outline, read_outline
from ontovox.plan.gates import gates
from ontovox.plan.genes.model import Gene
from ontovox.plan.genes.reader import read_gene, with_figure
from ontovox.plan.item_reader import read_items, read_name, text_of
from ontovox.plan.items import Item
from ontovox.plan.lookup_reader import read_questions, read_routes, read_sheet
from ontovox.plan.lookups import Sheet
from ontovox.plan.model import Action, Addition, Limits, Named, Plan, Task
from ontovox.plan.pronunciations import read_pronunciation
from ontovox.plan.scales import Option, read_options
from ontovox.plan.score_tables import Table
from ontovox.plan.table_reader import read_table
from ontovox.plan.task_reader import TaskReader
from ontovox.plan.templates import with_texts
from ontovox.plan.tuning import read_distances, read_tuning

MAX_INCLUDES = 200
MAX_DAYS = 36_500
MAX_EXAMPLES_MB = 1
LISTS = ("ontology", "places", "background", "follow", "added_items", "readers")
PLAN_KEYS = (
    "name",
    "title",
    "greeting",
    "pace",
    "invitation",
    "every_days",
    "subject",
    "pronouns",
    "everyday_words",
    "expansion",
    "tuning",
    *LISTS,
    "concepts",
    "pronunciations",
    "examples",
    "scales",
    "data",
    "details",
    "tables",
    "genes",
    "cite",
    "lookups",
    "routes",
    "questions",
    "include",
    "listen_for",
    "handover",
    "contacts",
    "tasks",
    "questionnaire",
)
TASKLESS_KEYS = ("listen_for", "handover", "contacts", "tuning")
"""An included file that has one of these needs no tasks."""
LIMIT_KEYS = ("distance", "ic_distance", "ic_measure")
CONCEPT_KEYS = ("is_a", "is_not_a", "synonyms", "definition")


def read_plan(path: Path, problems: Problems) -> Plan:
    """Read what can be read; each mistake goes to `problems`."""
    return _PlanReader(problems).read(path)


class _PlanReader:
    def __init__(self, problems: Problems) -> None:
        self._problems = problems
        self._tasks = TaskReader(problems, self._include)
        self._items: dict[str, Item] = {}
        self._details: list[tuple[Node, Node]] = []
        self._tuning: list[tuple[Node, Node]] = []
        self._tables: dict[str, Table] = {}
        self._scales: dict[str, dict[str, Option]] = {}
        self._genes: dict[str, Gene] = {}
        self._lookups: dict[str, Sheet] = {}
        self._lists: dict[str, list[Named]] = {key: [] for key in LISTS}
        self._concepts: list[Addition] = []
        self._pronunciations: dict[str, tuple[str, ...]] = {}
        self._examples: dict[Path, str] = {}
        self._listened_for: dict[str, list[Node]] = {}
        self._handovers: list[Node] = []
        self._contacts: dict[str, str] = {}
        self._unreadable: set[str] = set()
        self._sources: dict[Path, tuple[str, ...]] = {}
        self._open_files: list[Path] = []
        self._included = 0
        self._inherited: dict[str, Node] | None = None
        """The keys of the files that the main plan includes, if it has no tasks and so only adjusts them."""

    def read(self, path: Path) -> Plan:
        fields, tasks = self._gather(path, parent=None)
        if self._inherited is not None:
            fields = {key: node for key, node in self._inherited.items() if key != "name"} | fields
            if "tasks" not in fields and not tasks:
                self._problems.error("a plan needs `tasks`, or must include a plan that has them", Place(path, 1))
        limits, prefer_subject = Limits(), True
        with self._problems.caught():
            limits = _read_limits(fields["expansion"]) if "expansion" in fields else limits
        with self._problems.caught():
            prefer_subject = (
                "pronouns" not in fields or fields["pronouns"].word("preference", ("subject", "object")) == "subject"
            )
        pace = Pace.STEPWISE
        with self._problems.caught():
            pace = Pace(fields["pace"].word("pace", list(map(str, Pace)))) if "pace" in fields else pace
        routes = questions = None
        with self._problems.caught():
            routes = read_routes(fields["routes"], self._problems) if "routes" in fields else None
        with self._problems.caught():
            questions = read_questions(fields["questions"]) if "questions" in fields else None
        cite = None
        with self._problems.caught():
            cite = tuple(fields["cite"].texts()) if "cite" in fields else None
        self._join_figures()
        form = self._join_form(fields.get("questionnaire"))
        name = text_of(fields, "name") or path.stem
        items = with_details(self._items, self._details, self._unreadable, self._problems)
        return Plan(
            lookups=self._lookups,
            routes=routes,
            questions=questions,
            name=name,
            path=path,
            title=text_of(fields, "title") or name,
            greeting=text_of(fields, "greeting"),
            pace=pace,
            invitation=text_of(fields, "invitation"),
            every_days=fields["every_days"].count(most=MAX_DAYS) if "every_days" in fields else None,
            subject=text_of(fields, "subject"),
            prefer_subject=prefer_subject,
            everyday_words=fields["everyday_words"].flag() if "everyday_words" in fields else None,
            limits=limits,
            ontologies=tuple(self._lists["ontology"]),
            places=tuple(self._lists["places"]),
            background=tuple(self._lists["background"]),
            follow=tuple(self._lists["follow"]),
            added_items=tuple(self._lists["added_items"]),
            readers=tuple(self._lists["readers"]),
            concepts=tuple(self._concepts),
            pronunciations=self._pronunciations,
            examples="\n".join(self._examples.values()),
            alarms=self._read_alarms(path),
            items=items,
            tuning=read_tuning(self._tuning, items, self._unreadable, self._problems),
            tables=self._tables,
            genes=self._genes,
            cite=cite,
            form=form,
            tasks={name: self._with_contacts(task) for name, task in self._tasks.tasks.items()},
            sources=self._sources,
            unreadable=frozenset(self._unreadable | self._tasks.unreadable),
        )

    def _join_figures(self) -> None:
        for name, item in self._items.items() if self._genes else ():
            with self._problems.caught():
                self._items[name] = with_figure(item, self._genes)

    def _join_form(self, node: Node | None) -> Form | None:
        if not (node or any(part.gives for item in self._items.values() for part in item.walk())):
            return None
        outline = Outline(())
        with self._problems.caught():
            outline = read_outline(node, self._items, self._problems)
        form = Form(outline, self._items, gates(self._items, self._tasks.tasks))
        for path, calculation in form.calculations.items():
            for item in calculation.unread():
                cause = f"its `fhirpath` names {item.link_id!r}, so `reads` needs {item.path!r}"
                self._problems.error(cause, form.items[path].place)
        self._items = form.joined(self._items)
        return form

    def _with_contacts(self, task: Task) -> Task:
        if not isinstance(task, Action) or task.look_up:
            return task
        contacts = {name: text for name, text in self._contacts.items() if name not in self._items}
        return replace(task, say=with_texts(task.say, contacts))

    def _read_alarms(self, path: Path) -> dict[str, Alarm]:
        alarms = {}
        for name, definitions in self._listened_for.items():
            with self._problems.caught():
                alarms[name] = read_alarm(name, definitions, self._contacts)
        alarms[HANDOVER] = default_handover(Place(path))
        for node in self._handovers[:1]:
            with self._problems.caught():
                alarms[HANDOVER] = read_handover(node, self._contacts)
        return alarms

    def _include(self, node: Node, parent: str | None) -> tuple[str, ...]:
        path = _beside_or_bundled(node, "plan")
        self._included += 1
        if path.resolve() in self._open_files:
            raise node.fail(f"{node.text()!r} includes itself")
        if self._included > MAX_INCLUDES:
            raise node.fail(f"a plan includes at most {MAX_INCLUDES} others")
        return self._gather(path, parent)[1]

    def _gather(self, path: Path, parent: str | None) -> tuple[dict[str, Node], tuple[str, ...]]:
        problems = self._problems
        fields = read_yaml(path, problems).fields(PLAN_KEYS)
        self._sources[path] = tuple(fields)
        needs_tasks = self._take_role(fields)
        for key in LISTS:
            with problems.caught():
                self._lists[key] += [Named(e.text(), e.place) for e in fields[key].entries()] if key in fields else []
        with problems.caught():
            self._gather_data(fields)
        with problems.caught():
            self._gather_words(fields)
        with problems.caught():
            self._gather_alarms(fields)
        with problems.caught():
            self._tuning += fields["tuning"].pairs() if "tuning" in fields else []
        has_tasks = "tasks" in fields and fields["tasks"].entries()
        if needs_tasks and not has_tasks:
            problems.error("a plan needs `tasks`", fields["tasks"].place if "tasks" in fields else Place(path, 1))
        self._open_files.append(path.resolve())
        names = self._tasks.read(fields["tasks"], parent) if has_tasks else ()
        for part in fields["include"].entries() if "include" in fields else ():
            with problems.caught():
                names += self._include(part, parent)
        self._open_files.pop()
        return fields, names

    def _take_role(self, fields: dict[str, Node]) -> bool:
        """Whether the file must have tasks of its own."""
        if not self._open_files:
            self._inherited = {} if "include" in fields and "tasks" not in fields else None
            return self._inherited is None
        if self._inherited is not None and not self._open_files[1:]:
            self._inherited = fields | self._inherited
        else:
            for key in sorted(fields.keys() & {"routes", "questions", "questionnaire"}):
                self._problems.error(f"`{key}` belongs in the main plan, not an included one", fields[key].place)
        return not fields.keys() & TASKLESS_KEYS

    def _gather_words(self, fields: dict[str, Node]) -> None:
        for name, node in fields["concepts"].pairs() if "concepts" in fields else ():
            with self._problems.caught():
                self._concepts.append(_read_addition(name, node))
        for word, node in fields["pronunciations"].pairs() if "pronunciations" in fields else ():
            with self._problems.caught():
                self._pronunciations.setdefault(*read_pronunciation(word, node))
        for node in fields["examples"].entries() if "examples" in fields else ():
            path = _beside_or_bundled(node, "file of examples")
            self._examples[path.resolve()] = read_text(path, MAX_EXAMPLES_MB)
            self._sources.setdefault(path, ())

    def _gather_alarms(self, fields: dict[str, Node]) -> None:
        """A file is read before those that it includes, and so overrules them."""
        self._handovers += [fields["handover"]] if "handover" in fields else []
        if "contacts" in fields:
            self._contacts = read_contacts(fields["contacts"]) | self._contacts
        for key, node in fields["listen_for"].pairs() if "listen_for" in fields else ():
            self._listened_for.setdefault(read_name(key), []).append(node)

    def _gather_data(self, fields: dict[str, Node]) -> None:
        for key, node in fields["scales"].pairs() if "scales" in fields else ():
            with self._defining(key, "scale", self._scales):
                self._scales[key.text()] = read_options(node)
        items, unreadable = read_items(fields.get("data"), self._problems, self._scales)
        self._unreadable |= unreadable
        self._details += fields["details"].pairs() if "details" in fields else []
        for name, item in items.items():
            if (earlier := self._items.setdefault(name, item)).type is not item.type:
                self._problems.error(f"{name!r} has the type {earlier.type} at {earlier.place}", item.place)
        for key, node in fields["tables"].pairs() if "tables" in fields else ():
            with self._defining(key, "table", self._tables):
                if key.text().lower() in FUNCTIONS:
                    raise key.fail(f"{key.text()!r} is a function, and cannot name a table")
                self._tables[read_name(key)] = read_table(node)
        for key, node in fields["genes"].pairs() if "genes" in fields else ():
            with self._defining(key, "gene", self._genes):
                self._genes[read_name(key)] = read_gene(key.text(), node)
        for key, node in fields["lookups"].pairs() if "lookups" in fields else ():
            with self._defining(key, "look-up table", self._lookups):
                self._lookups[read_name(key)] = read_sheet(node, self._problems)

    @contextmanager
    def _defining(self, key: Node, kind: str, defined: Container[str]) -> Iterator[None]:
        if key.text() in defined:
            self._problems.error(f"there is already a {kind} named {key.text()!r}", key.place)
        with self._problems.caught():
            yield
        if key.text() not in defined:
            self._unreadable.add(key.text())


def _read_addition(name: Node, node: Node) -> Addition:
    fields = node.fields(CONCEPT_KEYS)
    return Addition(
        name=name.text(),
        place=name.place,
        is_a=tuple(fields["is_a"].texts()) if "is_a" in fields else (),
        is_new="is_a" in fields or not fields,
        synonyms=tuple(fields["synonyms"].texts()) if "synonyms" in fields else (),
        definition=text_of(fields, "definition"),
        is_not_a=tuple(Named(e.text(), e.place) for e in fields["is_not_a"].entries()) if "is_not_a" in fields else (),
    )


def _beside_or_bundled(node: Node, kind: str) -> Path:
    bundled = BUNDLED / "plans" / node.text()
    is_bundled = is_file(bundled) and not is_file(node.file.parent / node.text())
    return bundled if is_bundled else node.file_beside(kind)


def _read_limits(node: Node) -> Limits:
    fields = node.fields(LIMIT_KEYS)
    return Limits(
        *read_distances(fields),
        ic_measure=fields["ic_measure"].word("measure", ("seco", "links")) if "ic_measure" in fields else "seco",
    )
