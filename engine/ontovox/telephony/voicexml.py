"""Writes a dialogue's current turn as a VoiceXML 2.1 document, and reads what that document posts back.

Every ECMAScript expression here is fixed: no author's or caller's text is ever put into one.
"""

import re
from collections.abc import Mapping
from typing import NamedTuple
from weakref import WeakKeyDictionary
from xml.sax.saxutils import escape

from ontovox.api.dialogue import Dialogue
from ontovox.api.events import Reply
from ontovox.catalogue import say
from ontovox.dialogue.games import Amend, Ask, AskSeveral, Form
from ontovox.dialogue.state import Act
from ontovox.errors import OntovoxError
from ontovox.grammar import srgs
from ontovox.grammar.conversion import LANGUAGE
from ontovox.grammar.tree import Grammar
from ontovox.grammar.writers import write_grammar
from ontovox.interchange.words import escaped
from ontovox.language import Hypothesis
from ontovox.plan.items import ItemType
from ontovox.telephony.keypad import keypad_for
from ontovox.telephony.speakable import speakable

MEDIA_TYPE = "application/voicexml+xml"
N_BEST = 5
HANG_UP = "hangup"
TROUBLE = f"{say('call.cannot_go_on')} {say('trouble.if_urgent')}"

_LEAST_CONFIDENCE = 0.3
"""Below the usual 0.5, since the dialogue weighs and confirms doubtful hypotheses itself."""
_LEAST_CONFIDENCE_OF_PIN = 0.5
"""A misheard PIN counts towards lock-out."""
_NO_WORDS = "..."
"""Stands for speech that the grammar did not match: it is not silence, and no meaning can be read into it."""
_HELP = say("call.help_word")
_SENTENCE = re.compile(r"\S.*?(?:[.?!](?=\s)|$)", re.DOTALL)
_MARK = "heard_"
_RESULT = "application.lastresult$"
_SUFFIXES = ["", *map(str, range(2, N_BEST + 1))]
_SHADOW = "utterance$"
_IS_FRESH = " && ".join(f"{_RESULT}[0].{part} == {_SHADOW}.{part}" for part in ("utterance", "confidence"))
"""JVoiceXML leaves an earlier turn's results in place, so they count only if they begin with the field's own."""
_POSTED = {
    **{part: f"{_SHADOW}.{part}" for part in ("utterance", "confidence", "inputmode")},
    **{
        f"{part}{suffix}": f"{_RESULT}.length > {rank} && {_IS_FRESH} ? {_RESULT}[{rank}].{part} : ''"
        for rank, suffix in enumerate(_SUFFIXES[1:], 1)
        for part in ("utterance", "confidence")
    },
    # On JVoiceXML it is an error to read a mark that is not set.
    "markname": f"typeof {_SHADOW}.markname != 'undefined' ? {_SHADOW}.markname || '' : "
    f"typeof {_RESULT}.markname != 'undefined' && {_IS_FRESH} ? {_RESULT}.markname || '' : ''",
}
_INLINE: WeakKeyDictionary[Grammar, str] = WeakKeyDictionary()


class Posted(NamedTuple):
    said: Reply
    heard: int | None = None


def turn_document(dialogue: Dialogue, address: str, keyed: bool = False, breadth: str = "core", check: str = "") -> str:
    """`address` takes the reply. The keys are read out to a caller who `keyed` the last one, or was not understood.

    If there is an address to `check`, a harmless field is posted there first, and a refusal ends the call unasked.
    """
    turn = dialogue.turn
    if turn.done:
        return closing_document(turn.say)
    keypad, remarks = keypad_for(dialogue), {remark.act for remark in dialogue.manager.response.remarks}
    keys = keypad.hint if keypad else say("call.no_keys")
    offered = keys if keyed or not turn.understood or Act.OPTIONS in remarks or dialogue.expectation.among else ""
    extra, text = say("call.invitation") if len(dialogue.log) == 1 else offered, turn.say
    if keypad and (told := _told_options(dialogue)) and text.endswith(told):
        # The keys name the options, so that they are heard only once.
        text, extra = text.removesuffix(told).rstrip(), f"{say('call.either_way')} {keys}"
    grammars = [_voice_grammar(dialogue.grammar_at(breadth)), _inline(keypad.grammar) if keypad else ""]
    least = _LEAST_CONFIDENCE if dialogue.signed_in else _LEAST_CONFIDENCE_OF_PIN
    posting, advises = _posting(address), Act.ADVICE in remarks or dialogue.urgent_advice
    # A no denies the whole list, so the whole list is heard.
    lists = isinstance(game := dialogue.manager.state.game, AskSeveral) and game.form is Form.ANY
    trial = f'<data src="{escaped(check)}" method="post" namelist="retried"/>\n' if check else ""
    return _document(f"""<property name="maxnbest" value="{N_BEST}"/>
<property name="confidencelevel" value="{least}"/>
<property name="termchar" value="#"/>
<property name="termtimeout" value="2s"/>
<property name="timeout" value="{30 if Act.WAITING in remarks else 7}s"/>
<property name="interdigittimeout" value="4s"/>
<form>
<var name="retried" expr="false"/>
{trial}<field name="utterance">
<prompt bargein="{"false" if advises or lists else "true"}">{_marked(text)} {_spoken(extra)}</prompt>
{"".join(grammars)}<filled>
{posting}
</filled>
<noinput>{_report(address, "noinput")}</noinput>
<nomatch>{_report(address, "nomatch")}</nomatch>
<help><prompt>{_help(dialogue, keys)}</prompt></help>
<link event="help" dtmf="*">
<grammar version="1.0" xml:lang="{LANGUAGE}" mode="voice" root="help_link"><rule id="help_link">{_HELP}</rule></grammar>
</link>
</field>
<catch event="connection.disconnect.hangup">{_report(address, HANG_UP)}</catch>
<catch event="maxspeechtimeout">{_report(address, "nomatch")}</catch>
<catch event="error.badfetch" cond="typeof utterance != 'undefined' &amp;&amp; !retried">
<assign name="retried" expr="true"/>
{posting}
</catch>
<catch event="error"><prompt bargein="false">{TROUBLE}</prompt><exit/></catch>
</form>""")


def _told_options(dialogue: Dialogue) -> str:
    """The sentence with which a prompt may end."""
    if not isinstance(game := dialogue.manager.state.game, Ask):
        return ""
    return dialogue.wording.phrasing.questionnaire.told(dialogue.model.item_at(game.item, game.path))


def closing_document(text: str = "") -> str:
    return _document(_farewell(text))


def error_document(cause: str) -> str:
    """The cause is for whoever runs the platform, and is not spoken."""
    return _document(f'<meta name="error" content="{escaped(cause)}"/>\n{_farewell(TROUBLE)}')


def read_post(dialogue: Dialogue, fields: Mapping[str, str]) -> Posted:
    """The arguments of `Dialogue.reply`. An error never quotes a field's value, which may be a PIN."""
    event = fields.get("event", "")
    if event in ("noinput", "nomatch"):
        return Posted("" if event == "noinput" else _unmatched(dialogue))
    if event:
        raise OntovoxError(f"the event must be noinput, nomatch or {HANG_UP}")
    if "utterance" not in fields:
        raise OntovoxError("the post has no field named utterance")
    mark = re.fullmatch(rf"{_MARK}([0-9]{{1,9}})", fields.get("markname", ""))
    heard = int(mark[1]) if mark else None
    if is_keyed(fields):
        keypad = keypad_for(dialogue)
        return Posted((keypad and keypad.words(fields["utterance"])) or _unmatched(dialogue), heard)
    return Posted([_hypothesis(fields, suffix) for suffix in _SUFFIXES if _given(fields, f"utterance{suffix}")], heard)


def is_keyed(fields: Mapping[str, str]) -> bool:
    mode = _given(fields, "inputmode").lower() or "voice"
    if mode not in ("voice", "dtmf"):
        raise OntovoxError("the inputmode must be voice or dtmf")
    return mode == "dtmf"


def _given(fields: Mapping[str, str], name: str) -> str:
    """A platform may post a variable that has no value as the word "undefined"."""
    value = fields.get(name, "").strip()
    return "" if value == "undefined" else value


def _hypothesis(fields: Mapping[str, str], suffix: str) -> Hypothesis:
    name = f"confidence{suffix}"
    try:
        confidence = float(_given(fields, name)) if _given(fields, name) else None
    except ValueError:
        confidence = -1
    if confidence is not None and not 0 <= confidence <= 1:
        raise OntovoxError(f"{name} must be a number from 0 to 1")
    return _given(fields, f"utterance{suffix}"), confidence


def _unmatched(dialogue: Dialogue) -> str:
    """Free text would take any stand-in for the answer, so there it has to pass for silence."""
    items = dialogue.model.all_items
    return "" if any(name in items and items[name].type is ItemType.TEXT for name in dialogue.turn.about) else _NO_WORDS


def _help(dialogue: Dialogue, keys: str) -> str:
    """The question again without what led up to it, so that a key pressed now is not taken as an objection to that."""
    state, wording = dialogue.manager.state, dialogue.wording
    prompt = wording.prompt(state, dialogue.manager.response, dialogue.turn.about)
    options = say("call.amend") if isinstance(state.game, Amend) else wording.explanations.options(state.game)
    ways = say("call.help", options=options, keys=keys)
    question = prompt.text.removesuffix(_told_options(dialogue)).rstrip()
    return f"{_marked(question, prompt.question_start)} {_spoken(ways)}"


def _document(body: str) -> str:
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        f'<vxml xmlns="http://www.w3.org/2001/vxml" version="2.1" xml:lang="{LANGUAGE}">\n{body}\n</vxml>\n'
    )


def _farewell(text: str) -> str:
    prompt = f'<prompt bargein="false">{_spoken(text)}</prompt>' if text else ""
    return f"<form><block>{prompt}<exit/></block></form>"


def _spoken(text: str) -> str:
    return escaped(speakable(text))


def _marked(text: str, start: int = 0) -> str:
    """A mark after each sentence's first word says how much of the text a caller who interrupts has heard."""
    parts = [f'<mark name="{_MARK}{start and start + 1}"/>']
    for sentence in _SENTENCE.finditer(text, start):
        first, space, rest = _spoken(sentence[0]).partition(" ")
        parts.append(f'{first}<mark name="{_MARK}{sentence.start() + 1}"/>{space}{rest} ')
    return f'{"".join(parts).rstrip()}<mark name="{_MARK}{len(text)}"/>'


def _posting(address: str) -> str:
    """`namelist` cannot index the results, so each goes into a variable. The first takes the field's own name."""
    lines = [
        f'<{"assign" if name == "utterance" else "var"} name="{name}" expr="{escape(expression)}"/>'
        for name, expression in _POSTED.items()
    ]
    return "\n".join([*lines, f'<submit next="{escaped(address)}" method="post" namelist="{" ".join(_POSTED)}"/>'])


def _report(address: str, event: str) -> str:
    return f'<submit next="{escaped(address)}{"&amp;" if "?" in address else "?"}event={event}" method="post"/>'


def _voice_grammar(grammar: Grammar) -> str:
    if grammar not in _INLINE:
        _INLINE[grammar] = _inline(grammar)
    return _INLINE[grammar]


def _inline(grammar: Grammar) -> str:
    """An inline grammar is in VoiceXML's namespace."""
    _declaration, _, element = write_grammar(grammar, "srgs-xml").partition("\n")
    return element.replace(f' xmlns="{srgs.NAMESPACE}"', ' type="application/srgs+xml"', 1)
