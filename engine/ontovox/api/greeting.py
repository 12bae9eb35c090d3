"""Reads a reply that comes before the caller has signed in."""

from functools import partial

from ontovox.api.events import Reply, SignIn, words_of
from ontovox.api.masking import before_sign_in, long_number_in
from ontovox.api.sign_in import Gate
from ontovox.api.understanding import Understanding
from ontovox.dialogue.games import Ask, Pause
from ontovox.dialogue.manager import Manager
from ontovox.meaning import Expectation, Overheard, Request
from ontovox.register import Register


def read_greeting(
    said: Reply,
    expectation: Expectation,
    understanding: Understanding,
    manager: Manager,
    gate: Gate,
    register: Register,
) -> tuple[SignIn, Overheard]:
    """Any reply before sign-in may hold the PIN, so its words are kept only masked, and only if they matter."""
    pin, patterns, state = gate.item, understanding.patterns(), manager.state
    caller = state.record.facts.get(pin.identifies)
    is_asked = state.game == Ask(pin.name)
    overheard, read = patterns.overhear(said), partial(understanding.read, expectation=expectation, may_hold_pin=True)
    words = before_sign_in(words_of(said), pin, caller is not None)
    # The 999 or the 40 tablets of an emergency are nobody's number.
    answer = (overheard.rest or long_number_in(words_of(said), pin)) if overheard.alarms else said
    if isinstance(state.game, Pause):
        sign_in = {"request": Request.RESUME.value, "silent": False}
        if overheard.alarms or not patterns.lookout.asks_to_resume(words):
            stops = read(answer).request is Request.STOP
            sign_in["request"] = Request.STOP.value if stops else None
            overheard = overheard if overheard.alarms or stops else Overheard(manager.pausing)
    elif is_asked:
        sign_in = gate.check(answer, read, register, str(caller))
    else:
        sign_in = gate.identify(answer, read, register)
    rest = before_sign_in(words_of(answer), pin, caller is not None)
    unread = [] if sign_in.get("request") or "answer" in sign_in else patterns.beside_digits(rest)
    unread = [] if unread and not overheard.alarms and "caller" not in sign_in and read(rest) else unread
    kept = {"words": words} if overheard.alarms or unread else {}
    return sign_in | kept | ({"unread": unread} if unread else {}), overheard._replace(rest="")
