"""The words that a recogniser must be able to pronounce for a domain."""

from collections.abc import Iterator

from ontovox.api.domain import Domain
from ontovox.language.reader import check_breadth
from ontovox.linking import DomainModel
from ontovox.meaning import Expectation, Move
from ontovox.plan.items import ItemType


def every_word(domain: Domain, breadth: str) -> set[str]:
    """The words of every turn's grammar, for any question, move, pace and tolerance."""
    check_breadth(breadth)
    reader = domain.reader
    # Tolerance only adds to a grammar, except that at 1 a question has a few words of its own.
    turns = [(turn, "core") for turn in _turns(domain.model, 1)] + [(turn, breadth) for turn in _turns(domain.model, 4)]
    distinct = {(reader.grammar(turn), own): turn for turn, own in turns}
    return set().union(*(reader.grammar(turn, own).pruned().vocabulary() for (_, own), turn in distinct.items()))


def _turns(model: DomainModel, tolerance: int) -> Iterator[Expectation]:
    names = tuple(model.items)
    findings = tuple(name for name in names if model.items[name].type is ItemType.FINDING)
    for move in Move:
        turn = Expectation(move, tolerance, may_look_back=not model.plan.questions)
        yield from (turn._replace(items=items) for items in [names, *zip(names)])
        if move is not Move.ASK:
            yield turn
        else:
            groups = [names, findings, tuple(model.details)]
            yield from (turn._replace(items=items, several=True) for items in groups if items)
        for collection, *steps in (path.split(".") for path in model.all_items):
            if collection in model.collections:
                path = tuple(step for name in steps for step in (0, name))
                yield turn._replace(items=(collection,), collection=collection, path=path)
