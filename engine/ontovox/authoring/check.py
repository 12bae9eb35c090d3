"""Finds every mistake in a domain in one pass."""

from collections.abc import Iterator
from os import PathLike

from ontovox.api.loading import find_plan
from ontovox.authoring.implications import implications
from ontovox.authoring.prompts import check_prompts, check_values
from ontovox.authoring.reachability import check_reachability
from ontovox.authoring.unit_spellings import check_units
from ontovox.errors import OntovoxError, Place, Problems, unknown
from ontovox.language.alarms.lookout import Lookout
from ontovox.language.lexicon.english import Name
from ontovox.language.lexicon.names import Fit, names_of
from ontovox.linking import DomainModel, link
from ontovox.plan.model import Action, Enquiry, Plan, Task
from ontovox.plan.reader import read_plan
from ontovox.plan.references import check_references
from ontovox.plan.templates import placeholders
from ontovox.readers import NAMES as READERS

MAX_SHARED_TERMS = 20


class Report(Problems):
    def __init__(self) -> None:
        super().__init__()
        self.implications: list[str] = []
        """Lines that say which items settle which. They are no mistakes."""


def check_domain(domain: str | PathLike[str]) -> Report:
    """Raises only if the plan file itself cannot be read."""
    problems = Report()
    plan = read_plan(find_plan(domain), problems)
    for name, place in (each for each in plan.readers if each.name not in READERS):
        problems.error(unknown("reader", name, READERS), place)
    try:
        model = link(plan, problems)
    except OntovoxError as error:
        problems.errors.append(error)
        check_references(plan, problems)
    else:
        plan = model.plan
        problems.warnings += model.ontology.warnings
        _check_terms(model, problems)
        check_prompts(model, problems)
        problems.implications = implications(model)
        _check_grammars(plan, problems)
        if not problems.errors:
            _check_spoken_alarms(model, problems)
            check_values(model, problems)
    check_reachability(plan, problems)
    _check_data_flow(plan, problems)
    _check_members(plan, problems)
    check_units(plan, problems)
    for found in (problems.errors, problems.warnings):
        found.sort(key=lambda problem: (str(problem.place.file), problem.place.line or 0) if problem.place else ("", 0))
    return problems


def _check_data_flow(plan: Plan, problems: Problems) -> None:
    accounted_for = _supplied(plan)
    for name, place in (use for task in plan.tasks.values() for use in _uses(plan, task)):
        if name in plan.items and name not in accounted_for:
            cause = f"{name!r} is used but never asked; add it to an enquiry, or mark it `external: true`"
            problems.error(cause, place)
        accounted_for.add(name)
    incomplete = plan.unreadable - plan.items.keys()
    for name, item in plan.items.items():
        if name not in accounted_for and not incomplete:
            problems.warn(f"{name!r} is neither asked nor used", item.place)


def _supplied(plan: Plan) -> set[str]:
    """The items that are asked, or that get a value in some other way."""
    enquiries = [task for task in plan.tasks.values() if isinstance(task, Enquiry)]
    supplied = {name for task in enquiries for name, _ in task.ask + task.optional_data}
    supplied |= {alarm.records for alarm in plan.alarms.values()}
    for name, item in plan.items.items():
        if item.rest_of or item.derive or item.external or item.is_event or item.detail_of:
            supplied.add(name)
        if item.identifies:
            supplied |= {name, item.identifies}
    return supplied


def _uses(plan: Plan, task: Task) -> Iterator[tuple[str, Place]]:
    for gate in task.conditions() + task.watches():
        yield from ((name, gate.place) for name in plan.inputs(gate))
    if isinstance(task, Action):
        yield from ((name, task.place) for name in placeholders(task.say + task.alert))
        if not task.lists:
            yield task.look_up, task.place


def _check_members(plan: Plan, problems: Problems) -> None:
    for item in (item for path, item in plan.all_items().items() if path not in plan.items):
        idle = {
            "`external`, `default` or `history`": item.external,
            "`impossible`": item.impossible and not item.members,
            "`over`": item.over,
            "`unit_from`": item.unit_from,
            "`target`": any(item.target),
        }
        idle |= {f"{{{name}}}": name not in ("member", "part") for name in placeholders(f"{item.question} {item.more}")}
        for key in filter(idle.get, idle):
            problems.warn(f"{key} has no effect on a member's item", item.place)


def _check_grammars(plan: Plan, problems: Problems) -> None:
    from ontovox.grammar.readers import read_grammar
    from ontovox.language.lexicon.cues import read_cues

    for item in plan.items.values():
        if item.grammar:
            with problems.caught():
                read_grammar(item.grammar)
        if item.cues:
            with problems.caught():
                read_cues(item.cues)


def _check_spoken_alarms(model: DomainModel, problems: Problems) -> None:
    lookout = Lookout(model)
    for alarm in model.plan.alarms.values():
        for sentence in alarm.spoken:
            if alarm.name not in lookout.overhear(sentence, (alarm.at,)).alarms:
                problems.error(f"{sentence[:80]!r} has none of the signs of {alarm.name!r}", alarm.place)


def _check_terms(model: DomainModel, problems: Problems) -> None:
    """A shared name matters only if its concepts would record different things."""
    owners: dict[Name, dict[str, None]] = {}
    for concept in model.expansion:
        for name, fit in names_of(model.ontology[concept]):
            if fit is not Fit.LOOSE:
                owners.setdefault(name, {})[concept] = None

    def meaning(concept: str) -> object:
        chosen = tuple(choice.value(concept) for choice in model.choices.values())
        return tuple(model.items_above(concept)), tuple(model.items_below(concept)), chosen

    shared = [(name, list(concepts)) for name, concepts in owners.items() if len(set(map(meaning, concepts))) > 1]
    for name, concepts in shared[:MAX_SHARED_TERMS]:
        labels = " and ".join(repr(model.ontology[concept].label) for concept in concepts)
        item = model.all_items[model.expansion[concepts[-1]].item.partition(" = ")[0]]
        problems.warn(
            f"the term {' '.join(name)!r} is shared by {labels}, so a reply with it may need clarifying", item.place
        )
    if len(shared) > MAX_SHARED_TERMS:
        problems.warn(f"{len(shared) - MAX_SHARED_TERMS} more terms are shared", None)
    for own, concept in model.concept_of.items():
        if (first := model.items_at(concept)[0]) != own:
            problems.warn(
                f"{own!r} and {first!r} share the concept {model.ontology[concept].label!r}", model.items[own].place
            )
