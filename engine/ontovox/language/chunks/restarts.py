"""Speech starts again: "it's, it's not, um, it's not bad". What was begun and is then repeated says nothing."""

from ontovox.language.lexicon.matching import Match
from ontovox.language.utterance import SUBJECTS

_LONGEST = 4
_BEGINNINGS = SUBJECTS | {"verb", "not", "a", "the", "in", "with", "and", "but", "so", "only", "think", "seen"}
"""The kinds of phrase that are repeated only by accident. A number or a name may be said twice on purpose."""


def without_restarts(match: Match) -> Match:
    phrases, words = match.phrases, match.words
    said = [at for at, phrase in enumerate(phrases) if phrase.kind != "comma" and phrase.value != "pause"]
    abandoned: set[int] = set()
    for first, at in enumerate(said):
        for following in range(first + 1, min(first + _LONGEST + 1, len(said))):
            if phrases[said[following - 1]].kind not in _BEGINNINGS:
                break
            start = phrases[said[following]].start
            if words[start] == words[phrases[at].start]:
                begun = [
                    word for each in said[first:following] for word in words[phrases[each].start : phrases[each].end]
                ]
                abandoned.update(range(at, said[following]) if words[start : start + len(begun)] == begun else ())
    if not abandoned:
        return match
    return match.with_phrases(
        [p._replace(kind="filler", value="pause") if at in abandoned else p for at, p in enumerate(phrases)]
    )
