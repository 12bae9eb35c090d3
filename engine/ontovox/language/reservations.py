"""A yes or no that comes with a reservation of which nothing could be recorded: "yes, but it was 95"."""

from ontovox.language import doubts
from ontovox.language.leftovers import Leftovers
from ontovox.language.lexicon.english import word_class
from ontovox.language.phrases import QUIET
from ontovox.language.statement import Statement, put_in_doubt
from ontovox.language.utterance import NUMBER, Clause, Phrase
from ontovox.meaning import Move
from ontovox.plan.items import Item

_RESERVING = frozenset({"but", "or", "query", "wh", "if", "unknown", "wrong", "item"})
_HEDGED_YES = QUIET | {"yes", "think", "hedge", "who", "so"}
_MARKING_A_CHANGE = frozenset({"but", "fix", "item", "who", "who_is"})


def weigh_reservations(reply: Leftovers, statements: list[Statement], move: Move, measures: list[Item]) -> None:
    """`measures` are the measurements that the question is about."""
    answers, phrases = reply.answers, reply.scan.phrases
    excepts = (phrase.kind == "but" and reply.word(phrase) in word_class("excepting") for phrase, _ in reply.rest)
    if move is Move.ASK and not reply.says_more and any(excepts):
        put_in_doubt(answers, doubts.PARTIAL)
    if move not in (Move.CONFIRM, Move.REVIEW) or not answers or answers[0].value is not True:
        return
    reserved = any(_reserves(reply, phrase, clause, measures) for phrase, clause in reply.rest)
    if move is Move.CONFIRM:
        put_in_doubt(answers if reserved else (), doubts.HEDGED)
        return
    kinds = {phrase.kind for phrase in phrases}
    if reserved or (phrases[0].kind == "yes" and kinds <= _HEDGED_YES):
        # A no asks what to change, and "yes, I think so" is enough for the user's own answers.
        for answer in answers:
            answer.value, answer.doubt = not reserved, ""
    if kinds.isdisjoint(_MARKING_A_CHANGE):
        # The number in "yes, all 16 are right" corrects nothing.
        put_in_doubt((statement for statement in statements if phrases[statement.at].kind == NUMBER), doubts.WHICH)


def _reserves(reply: Leftovers, phrase: Phrase, clause: Clause, measures: list[Item]) -> bool:
    if phrase.kind in (NUMBER, "unit"):
        return (phrase.kind == NUMBER and not phrase.value.unit) or reply.may_restate(phrase, measures)
    if phrase.kind == "filler":
        return phrase.value == "partly" or (bool(measures) and phrase.value in ("earlier", "calendar"))
    if phrase.kind == "but":
        return not reply.says_more
    return phrase.kind in _RESERVING or clause.inert == "question"
