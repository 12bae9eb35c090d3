"""Decides which finding, if any, a detail is said of."""

from ontovox.doubts import Doubt
from ontovox.language.bind.details.layout import PARTING, Anchor, Given, Layout
from ontovox.language.descriptors import Descriptor
from ontovox.language.phrases import nearest
from ontovox.language.utterance import HEADS, SKIPPED
from ontovox.meaning import Move

_ENDING = frozenset({"stop", "and", "but"})
_DENYING = frozenset({"no", "none", "deny"})
_IN_A_CORRECTION = frozenset({"no", "nope", "not", "wrong", "request"})


def placed(layout: Layout, said: Descriptor) -> list[Given]:
    clause, part = layout.clause_of(said), layout.part_of(said)
    is_unsure_answer = bool(layout.asked) and clause.inert == "question"
    if (clause.inert and not is_unsure_answer) or clause.future:
        return []
    if near := [anchor for anchor in layout.anchors if anchor.at in part]:
        given = _beside(layout, said, near)
    else:
        given = (_apart(layout, said, part) or _in_mind(layout, said)) if _is_plain(layout, said, part) else []
    return [each._replace(doubt=_doubt_of(layout, each, part)) for each in given if layout.context.admits(each.name)]


def _doubt_of(layout: Layout, given: Given, part: range) -> str:
    said, kinds = given.said, layout.others_in(part)
    if "or" in kinds or layout.clause_of(said).inert or (not said.is_number and kinds & {"hedge", "think"}):
        return Doubt.HEDGED
    if said.lacks_unit and layout.model.details[given.name].unit:
        return Doubt.INFERRED
    return given.doubt or (Doubt.SKIPPED if layout.asked and SKIPPED in kinds else Doubt.ROUGH if said.is_vague else "")


def _is_plain(layout: Layout, said: Descriptor, part: range) -> bool:
    """Whether a part that names no finding only gives details, as "on tablets for a year" does not."""
    if layout.asked:
        return layout.is_neutral(part, _IN_A_CORRECTION | {SKIPPED, "past", "unknown", "trouble"})
    kinds = layout.others_in(part)
    if {"place", "quality"} <= kinds or "value" in kinds:
        return False
    is_joined = part.start > 0 and layout.kinds[part.start - 1] in _ENDING
    if is_joined and not said.is_number and {"quality", "describing"} & {*layout.kinds[part.start : said.span.start]}:
        # "Red on the right and smooth on the left".
        return False
    is_contrast = any(each.span.start in part for each in layout.denied)
    objects = part.start == 0 and layout.kinds[0] in ("no", "nope") and not layout.anchors
    return layout.is_neutral(part, _IN_A_CORRECTION if is_contrast or objects else ())


def _beside(layout: Layout, said: Descriptor, near: list[Anchor]) -> list[Given]:
    """Of "a rash on the left" and "a left wrist rash"."""
    phrases, start = layout.context.phrases, said.span.start
    before = next((anchor for anchor in reversed(near) if anchor.at < start), None)
    after = next((anchor for anchor in near if anchor.at >= start), None)
    is_linked = nearest(phrases, start, -1, {"the", "filler", "a"}).kind in ("in", "verb")
    if before and after and not _DENYING.isdisjoint(layout.kinds[said.span.stop : after.at]):
        # "A rash 2 weeks no cough".
        after = None
    anchor = before if before and (is_linked or not after) else after
    assert anchor
    is_placed = not said.is_number and nearest(phrases, start, 1, {"describing"}).kind == "place"
    allowed = [SKIPPED] * (is_placed or anchor is after) + ["not"] * said.is_denied
    if not layout.is_neutral(range(min(anchor.at + 1, said.span.stop), max(anchor.at, start)), allowed):
        return []
    is_unclear = before and after and not is_linked and start != after.at
    return layout.given(said, anchor, Doubt.WHICH if is_unclear else "")


def _apart(layout: Layout, said: Descriptor, part: range) -> list[Given]:
    """Of "a rash, 2 cm" and "for a week, a rash"."""
    earlier = [anchor for anchor in layout.anchors if anchor.at < part.start]
    fitting = [anchor for anchor in earlier if layout.given(said, anchor)]
    opens = "stop" in layout.kinds[earlier[-1].at : part.start] if earlier else not layout.answer
    if opens and not layout.asked and (later := _next_in_sentence(layout, part)):
        return layout.given(said, later, Doubt.WHICH if fitting else "")
    return _trailing(layout, said, part, fitting, bool(earlier[-1].findings)) if fitting else []


def _next_in_sentence(layout: Layout, part: range) -> Anchor | None:
    later = next((anchor for anchor in layout.anchors if anchor.at >= part.stop), None)
    return later if later and later.findings and _ENDING.isdisjoint(layout.kinds[part.stop : later.at]) else None


def _trailing(layout: Layout, said: Descriptor, part: range, fitting: list[Anchor], is_affirmed: bool) -> list[Given]:
    """`is_affirmed` is whether the last thing named is present."""
    last = fitting[-1]
    if not layout.is_neutral(range(last.at + 1, part.start), PARTING | _IN_A_CORRECTION | HEADS | {"none"}):
        # Something else has been spoken of since.
        return layout.given(said, last, Doubt.WHICH) if layout.kinds[part.start] in ("it", "it_is") else []
    if not (is_affirmed or said.is_number):
        return []
    has_rival = any(each.findings != last.findings and not _is_described(layout, each) for each in fitting)
    return layout.given(said, last, Doubt.WHICH if has_rival or not is_affirmed else "")


def _is_described(layout: Layout, anchor: Anchor) -> bool:
    following = min((each.at for each in layout.anchors if each.at > anchor.at), default=len(layout.kinds))
    parts = map(layout.part_of, layout.found)
    return any(anchor.at in part or anchor.at < part.start <= part.stop <= following for part in parts)


def _in_mind(layout: Layout, said: Descriptor) -> list[Given]:
    """Of what is asked about, or else of what was said before."""
    model, expectation = layout.model, layout.expectation
    if names := [name for name in layout.asked if name in said.values]:
        return layout.likeliest(said, _in_turn(layout, said, names) if said.is_bare else names)
    if any(anchor.at < said.span.start for anchor in layout.anchors):
        return []
    asked = [] if layout.is_review else [name for name in expectation.items if name in model.concept_of]
    if asked and (layout.answer or expectation.move in (Move.CONFIRM, Move.CLARIFY)):
        findings = asked if asked[1:] else model.items_above(model.key(asked[0]))
        return layout.given(said, Anchor(0, tuple(findings), is_vague=bool(asked[1:])))
    return _said_before(layout, said, is_unclear=bool(asked))


def _in_turn(layout: Layout, said: Descriptor, names: list[str]) -> list[str]:
    """Bare numbers answer, in the order asked, what the rest of the reply has not."""
    others = [each for each in layout.found if not (each.is_bare or each.is_name)]
    bare = [each for each in layout.found if each.is_bare]
    return [name for name in names if not any(name in each.values for each in others)][bare.index(said) :][:1]


def _said_before(layout: Layout, said: Descriptor, is_unclear: bool) -> list[Given]:
    """Of what was just said back. A correction may be of anything that is present."""
    details, recent = layout.model.details, _recent(layout)
    present = [name for name in said.values if layout.known.get(details[name].detail_of)]
    names = [name for name in present if details[name].detail_of in recent]
    if layout.answer is False and not _disowns(layout, present):
        # The no answers the question, unless it objects to what was just said back.
        return layout.likeliest(said, [name for name in names if layout.changes(name, said)])
    if layout.is_marked or layout.is_review:
        return layout.likeliest(said, names or present)
    if not names and ("it_is" in layout.kinds or any(each.is_name for each in layout.found)):
        return layout.likeliest(said, [name for name in present if layout.changes(name, said)], Doubt.WHICH)
    return layout.likeliest(said, names, Doubt.WHICH if is_unclear else "")


def _disowns(layout: Layout, names: list[str]) -> bool:
    return any(layout.known.get(name) == each.values.get(name, ...) for each in layout.denied for name in names)


def _recent(layout: Layout) -> set[str]:
    model = layout.model
    said_back = [*(claim.about for claim in layout.expectation.echoed if claim.value), *layout.asked]
    findings = {name for about in said_back if about not in model.items for name in model.items_above(about)}
    return findings | {model.details[name].detail_of for name in said_back if name in model.details}
