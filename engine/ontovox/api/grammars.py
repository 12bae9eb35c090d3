"""One turn's grammar, for a speech recogniser or a language model."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, fields
from weakref import WeakKeyDictionary

from ontovox.errors import OntovoxError, unknown
from ontovox.files.cache import collector_paused
from ontovox.grammar.flattening import flattened
from ontovox.grammar.tokens import words_said
from ontovox.grammar.tree import Grammar
from ontovox.grammar.weights import weighted
from ontovox.grammar.writers import ALL_FORMATS, write_grammar
from ontovox.language.reader import check_breadth
from ontovox.linking import DomainModel
from ontovox.meaning import Expectation, Move
from ontovox.plan.items import ItemType
from ontovox.plan.model import Plan
from ontovox.plan.pronunciations import Pronunciations
from ontovox.readers.json_schema import FORMAT, write_schema


@dataclass(frozen=True, eq=False)
class Pronounced(Grammar):
    """The grammar of a plan that says how some of its words are pronounced, or gives examples of replies."""

    pronunciations: Pronunciations = field(default_factory=dict)
    examples: str = field(default="", repr=False)


_PRONOUNCED: WeakKeyDictionary[Grammar, Pronounced] = WeakKeyDictionary()


def pronounced(grammar: Grammar, plan: Plan) -> Grammar:
    """The same object each time, since a recogniser keeps what it has built for one."""
    if not (plan.pronunciations or plan.examples):
        return grammar
    if grammar not in _PRONOUNCED:
        parts = {part.name: getattr(grammar, part.name) for part in fields(Grammar)}
        _PRONOUNCED[grammar] = Pronounced(**parts, pronunciations=plan.pronunciations, examples=plan.examples)
    return _PRONOUNCED[grammar]


def with_weights(grammar: Grammar, corpus: Iterable[str] | None) -> Grammar:
    """Weighted by some replies, if there are any. Case and punctuation do not count."""
    if corpus is None:
        return grammar
    return weighted(grammar, map(words_said, corpus))


def at_member_item(model: DomainModel, opening: Expectation, at: str, tolerance: int) -> Expectation:
    """What is expected at an item of a collection's first member, given what is at the collection's own question."""
    collection, *steps = at.split(".")
    narrows = model.all_items[at].type is ItemType.SIDE or at in model.choices
    return opening._replace(
        move=Move.CLARIFY if narrows else Move.ASK,
        items=(collection,),
        collection=collection,
        path=tuple(step for name in steps for step in (0, name)),
        tolerance=tolerance,
        scope=None,
    )


@collector_paused()
def turn_grammar(
    format: str, model: DomainModel, expectation: Expectation, breadth: str, tree: Callable[[str], Grammar]
) -> str:
    check_breadth(breadth)
    if format == FORMAT:
        return write_schema(model, expectation)
    if format not in ALL_FORMATS:
        raise OntovoxError(unknown("grammar format", format, [*ALL_FORMATS, FORMAT]))
    grammar = tree(breadth)
    return write_grammar(flattened(grammar) if breadth == "full" and format.startswith("jsgf") else grammar, format)
