"""The one mechanism for putting an earlier answer right, whatever its type and however long ago it was given.

A value in the reply that is on record points at its answer, as a name or a position does. Any other value is the new
one. The answer with the most pointing at it is meant. If that leaves a choice, the user is asked.
"""

from collections.abc import Sequence
from dataclasses import replace

from ontovox.dialogue.corrections import intent
from ontovox.dialogue.corrections.outcome import as_correction, as_it_stands, as_stated, asking_among
from ontovox.dialogue.corrections.pointing import changes_in
from ontovox.dialogue.corrections.scene import Change, Scene
from ontovox.dialogue.corrections.together import joint_change
from ontovox.dialogue.games import Amend, Ask, AskSeveral, Confirm
from ontovox.dialogue.state import State
from ontovox.linking import DomainModel
from ontovox.meaning import OBJECTIONS, TRUTH, Answer, Claim, Correction, Force, Reading, Request


def corrected(model: DomainModel, state: State, reading: Reading, echo: Sequence[Claim]) -> Reading:
    """The reading, with any correction in it turned into claims, a reopened question or a question of which."""
    correction, game = reading.correction, state.game
    _settle_guess(state, reading)
    if reading.request is Request.AMEND and correction is None:
        return asking_among(state, reading)
    if correction is None or isinstance(game, Confirm) or _only_answers(state, reading, correction):
        return reading
    if again := _heard_as_before(reading, correction, echo):
        return replace(reading, claims=again, answer=None, request=None)
    if echo and _only_objects(reading, correction):
        return replace(reading, claims=[], answer=None, answer_doubt="")
    if _tells_of_a_life(model, reading):
        return reading
    if reading.request is Request.WHY and correction.force is Force.SAID and correction.terms:
        # "Why did I say 80?" asks nothing.
        reading = replace(reading, request=None)
    if reading.request not in (None, *OBJECTIONS) or (correction.adds and reading.updates):
        return reading
    scene = Scene(model, state, reading, correction, echo)
    return _decided(scene, changes_in(scene)) if scene.referents else reading


def _settle_guess(state: State, reading: Reading) -> None:
    """Whether anything is to change is asked only once, and a bare yes leads to the plain question."""
    if isinstance(game := state.game, Amend) and game.is_guess and game in state.agenda:
        state.agenda.remove(game)
        if reading.answer is Answer.YES and not (reading.claims or reading.updates or reading.named):
            state.agenda.insert(0, replace(game, is_guess=False))


def _heard_as_before(reading: Reading, correction: Correction, echo: Sequence[Claim]) -> list[Claim]:
    """ "No, ninety" just after "OK, weight 90" is a correction, in which the recogniser has repeated its error."""
    if not (reading.spoken and correction.objects and correction.is_bare) or correction.beside or reading.updates:
        return []
    numbers = [c for c in echo if c.value and type(c.value) in (int, float)]
    values = [term.values for term in correction.terms if TRUTH not in term.values]
    same = [next((c for c in numbers if each.get(c.about) == c.value), None) for each in values]
    again = [claim._replace(corrects=True) for claim in same if claim]
    return again if len(again) == len(same) and {c.about for c in again}.issuperset(correction.items) else []


def _only_objects(reading: Reading, correction: Correction) -> bool:
    """The no of "no, that's wrong" is to what was just repeated back, and not to the question after it."""
    is_a_no = [(term.leads, term.values) for term in correction.terms] == [(True, {TRUTH: False})]
    points = correction.items or correction.back or correction.is_distant or correction.beside
    return reading.request is Request.OBJECT and correction.objects and correction.is_bare and is_a_no and not points


def _tells_of_a_life(model: DomainModel, reading: Reading) -> bool:
    """Such an update has already found whom it is of, and its ages are no entry's."""
    told = ((model.items[update.collection], member) for update in reading.updates for member in update.members)
    return any(item.rest_of or not item.life.keys().isdisjoint(member.values) for item, member in told)


def _tells_of_fewer(scene: Scene, joint: Change) -> bool:
    """At the read-back, the reply as it stands may change only some of the members whom it names."""
    told = [member for update in scene.reading.updates for member in update.members if member.parts]
    return scene.reviewing and joint.update is not None and len(told) < len(joint.update.members)


def _decided(scene: Scene, changes: list[Change]) -> Reading:
    if (joint := joint_change(scene)) and (intent.looks_back(scene, joint) or _tells_of_fewer(scene, joint)):
        return as_correction(scene, [joint])
    best = changes[0]
    if intent.repairs_itself(scene, best):
        return as_it_stands(scene, None)
    if intent.states_the_change(scene, best):
        return as_stated(scene, best)
    return as_correction(scene, changes) if intent.looks_back(scene, best) else as_it_stands(scene, best)


def _only_answers(state: State, reading: Reading, correction: Correction) -> bool:
    """Such a reply touches no earlier answer, so it need not be held against each of them."""
    if not isinstance(state.game, Ask | AskSeveral) or correction.force >= Force.HINTED or reading.updates:
        return False
    record = state.record
    points = any(TRUTH not in term.values for term in correction.terms)
    points = points or any(path.partition(".")[0] in record.facts for path in correction.items)
    return not (points or any(map(record.clashes, reading.claims)))
