"""Phrases whose meaning depends on what is being checked: "change it", "keep it", the "sorry" of "yes, sorry"."""

from ontovox.language.lexicon.english import word_class
from ontovox.language.utterance import SKIPPED, Phrase
from ontovox.meaning import Expectation, Move


def with_verdicts(phrases: list[Phrase], words: list[str], expectation: Expectation) -> list[Phrase]:
    checking = expectation.move in (Move.CONFIRM, Move.REVIEW)
    last = next((phrase for phrase in reversed(phrases) if phrase.kind not in ("filler", "stop")), None)
    apologises = checking and last and last.kind == "fix" and words[last.start] in word_class("apology", "own_fault")

    def settled(phrase: Phrase) -> Phrase:
        if phrase.kind == "verdict":
            agrees = (phrase.value == "change") == expectation.changing
            return phrase._replace(kind=("yes" if agrees else "nope") if checking else SKIPPED, value="")
        return phrase._replace(kind="filler", value="") if apologises and phrase is last and phrases[1:] else phrase

    return list(map(settled, phrases))
