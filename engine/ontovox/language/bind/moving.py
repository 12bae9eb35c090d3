"""A correction that moves or renames a finding on record: "no, the swelling is in the ankle", "sorry, it's a rash"."""

from collections.abc import Container, Iterator

from ontovox.language.bind.statement import Context
from ontovox.language.phrases import QUIET
from ontovox.language.utterance import HEADS
from ontovox.meaning import Force

_ONLY_PLACING = QUIET | HEADS | {"no", "nope", "not", "but", "fix", "the", "in", "it", "it_is", "verb", "place"}
_ONLY_PLACING |= {"describing"}


def moved_finding(context: Context, denied: Container[int], force: Force) -> tuple[str, str] | None:
    """The item that is on record, and the concept of the same thing in the place that the reply gives."""
    kinds = [kind for kind in context.kinds if not kind.startswith("mark:")]
    if "place" not in kinds or not _ONLY_PLACING.issuperset(kinds) or not _speaks_of_the_known(context, force):
        return None
    senses, phrases, is_a = context.senses, context.phrases, context.model.ontology.is_a
    places = (senses.concepts_of(p)[0] for at, p in enumerate(phrases) if p.kind == "place" and at not in denied)
    heads = [senses.concepts_of(phrase)[0] for phrase in phrases if phrase.kind in HEADS]
    moves = {
        (old, new)
        for old, new in _moves(context, senses.composer.enclosing(list(places)))
        if all(is_a(context.model.key(old), head) for head in heads)
    }
    if len(moves) != 1:
        return None
    old, new = moves.pop()
    may_answer = new in context.expectation.items and not heads and force < Force.HINTED
    return None if may_answer else (old, context.model.key(new))


def renamed_finding(context: Context, force: Force) -> tuple[str, str] | None:
    """The one finding that is present, and what it is said to be instead. A general word keeps its place."""
    kinds = [kind for kind in context.kinds if kind not in QUIET | {"describing"} and not kind.startswith("mark:")]
    said = [kind for kind in kinds if kind not in ("no", "nope", "comma", "stop")]
    if force < Force.HINTED or said[:-1] not in (["it_is", "a"], ["it", "verb", "a"]) or said[-1] not in HEADS:
        return None
    model, terms = context.model, context.senses.composer
    present = [name for name in model.concept_of if context.expectation.answered.get(name)]
    if len(present) != 1:
        return None
    old, head = model.key(present[0]), next(phrase for phrase in context.phrases if phrase.kind in HEADS)
    concept, places = context.senses.concepts_of(head)[0], terms.own(old) & terms.places
    below = [name for name in model.items_below(concept) if places & terms.own(model.key(name))]
    names = model.items_above(concept)[:1] or below
    if len(names) != 1 or names[0] in (*present, *context.expectation.items):
        return None
    return present[0], model.key(names[0])


def _speaks_of_the_known(context: Context, force: Force) -> bool:
    """ "The swelling is in" and "I meant the" do, where "swelling in the ankle" may be one more."""
    says_where = any(
        phrase.kind == "it_is" or phrase[:2] in (("verb", "be"), ("verb", "was")) for phrase in context.phrases
    )
    if HEADS.isdisjoint(context.kinds):
        return force is Force.SAID or (says_where and force > Force.NONE)
    heads = [group for group in context.utterance.group_at.values() if group.head]
    if not all(group.value for group in heads):
        return False
    is_definite = all(group.determiner == "the" for group in heads)
    return (says_where and is_definite) or (
        force >= Force.HINTED and "in" in context.kinds and _is_said_instead(context)
    )


def _is_said_instead(context: Context) -> bool:
    return context.kinds[0] in ("no", "nope") or "mark:new" in context.kinds


def _moves(context: Context, places: frozenset[str]) -> Iterator[tuple[str, str]]:
    """Pairs of items that differ only by place, of which the first is present and the second is in these places."""
    model, answered, terms = context.model, context.expectation.answered, context.senses.composer
    present = [name for name in model.concept_of if answered.get(name)]
    for new, concept in model.concept_of.items():
        if not (answered.get(new) or places.isdisjoint(terms.own(concept))):
            wholes = [parent for parent in model.ontology.parents(concept) if model.differs_by_place(parent, concept)]
            for old in present:
                own = model.key(old)
                if places.isdisjoint(terms.own(own)) and any(
                    whole in model.ontology.parents(own) and model.differs_by_place(whole, own) for whole in wholes
                ):
                    yield old, new
