"""A yes or no that names what it is for, and so is no answer to the whole question."""

from ontovox.language.phrases import nearest, phrase_at
from ontovox.language.utterance import ASKED, HEADS, Phrase

NOES = frozenset({"no", "nope"})
_BEFORE_A_NAME = frozenset({"the", "a", "any", "describing", "quality", "place"})


def with_named_noes(phrases: list[Phrase]) -> list[Phrase]:
    """ "No to the cough" denies the cough. It is not a no to the question, and then a cough."""
    joined: list[Phrase] = []
    for at, phrase in enumerate(phrases):
        follows_no = "concerning" in phrase.classes and phrase.kind == "in" and phrase_at(phrases, at - 1).kind in NOES
        if follows_no and _leads_to_a_name(phrases, at):
            phrase = Phrase("deny", "", joined.pop().start, phrase.end)
        elif phrase.kind == "the" and joined and joined[-1].kind == "deny" and phrases[at - 1].kind == "in":
            phrase = joined.pop()._replace(end=phrase.end)
        joined.append(phrase)
    return joined


def at_a_list(phrases: list[Phrase]) -> list[Phrase]:
    """ "Yes to the cough" is no yes to the rest, and "that's it" says that there is nothing else."""
    laid = list(phrases)
    for at, phrase in enumerate(phrases):
        following = phrase_at(phrases, at + 1)
        if phrase[:2] == ("yes", "closing"):
            laid[at] = phrase._replace(kind="filler", value="else")
        elif at and phrase.kind == "yes" and "concerning" in following.classes and _leads_to_a_name(phrases, at + 1):
            laid[at : at + 2] = phrase._replace(kind="but", value=""), following._replace(kind="filler", value="")
    return laid


def _leads_to_a_name(phrases: list[Phrase], at: int) -> bool:
    name = nearest(phrases, at, 1, _BEFORE_A_NAME)
    return name.kind in HEADS or ASKED in name.classes or nearest(phrases, at, 1, {"the"}).kind == "quality"
