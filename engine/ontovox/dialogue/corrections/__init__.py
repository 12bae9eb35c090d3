"""The one mechanism for putting an earlier answer right, whatever its type and however long ago it was given.

A value in the reply that is on record points at its answer, as a name or a position does. Any other value is the new
one. The answer with the most pointing at it is meant. If that leaves a choice, the user is asked.
"""

from collections.abc import Sequence
from dataclasses import replace

from ontovox.dialogue.corrections import intent
from ontovox.dialogue.corrections.outcome import as_guess, as_stated, outcome
from ontovox.dialogue.corrections.pointing import changes_in
from ontovox.dialogue.corrections.scene import Scene
from ontovox.dialogue.games import Ask, Confirm
from ontovox.dialogue.state import State
from ontovox.linking import DomainModel
from ontovox.meaning import TRUTH, Claim, Correction, Force, Reading, Request

_OBJECTING = (Request.OBJECT, Request.BACK, Request.WAIT, Request.REPEAT)


def corrected(model: DomainModel, state: State, reading: Reading, echo: Sequence[Claim]) -> Reading:
    """The reading, with any correction in it turned into claims, a reopened question or a question of which."""
    correction = reading.correction
    if correction is None or isinstance(state.game, Confirm) or _only_answers(state, reading, correction):
        return reading
    if reading.request is Request.WHY and correction.force is Force.SAID and correction.terms:
        # "Why did I say 80?" asks nothing.
        reading = replace(reading, request=None)
    if reading.request not in (None, *_OBJECTING):
        return reading
    scene = Scene(model, state, reading, correction, echo)
    if not scene.referents or intent.accepts(scene) or (scene.correction.adds and reading.updates):
        return reading
    changes = changes_in(scene)
    best = changes[0]
    if intent.repairs_itself(scene, best):
        return reading
    if intent.states_the_change(scene, best):
        return as_stated(scene, best)
    looks_back = intent.changes_read_back if scene.reviewing else intent.looks_back
    if intent.objects_to(scene, best) or looks_back(scene, best):
        return outcome(scene, changes)
    return as_guess(scene, best) if scene.correction.force >= Force.HINTED or scene.reviewing else reading


def _only_answers(state: State, reading: Reading, correction: Correction) -> bool:
    """Such a reply touches no earlier answer, so it need not be held against each of them."""
    if not isinstance(state.game, Ask) or correction.force >= Force.HINTED or reading.updates:
        return False
    record = state.record
    points = any(TRUTH not in term.values for term in correction.terms)
    points = points or any(path.partition(".")[0] in record.facts for path in correction.items)
    return not (points or any(map(record.clashes, reading.claims)))
