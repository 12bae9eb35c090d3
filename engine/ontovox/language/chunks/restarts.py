"""Speech starts again: "it's, it's not, um, it's not bad". What was begun and is then repeated says nothing."""

from ontovox.language.lexicon.matching import Match
from ontovox.language.utterance import NUMBER, SUBJECTS, Phrase

_LONGEST = 4
_BEGINNINGS = SUBJECTS | {"verb", "not", "a", "the", "in", "with", "and", "but", "so", "only", "think", "seen"}
"""The kinds of phrase that are repeated only by accident. A number or a name may be said twice on purpose."""
_WAVERING = ({NUMBER}, {"or"}, {NUMBER}, {"yes", "no", "nope"}, {NUMBER})
_BETWEEN_GUESSES = frozenset({"comma", "query", "stop", "colon", "filler", "verb", "it", "it_is", "who"})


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
    return match.with_phrases([_as_pause(p) if at in abandoned else p for at, p in enumerate(phrases)])


def without_wavering(match: Match) -> Match:
    """Of "44, or was it 46, yes 46", only the number that is settled on is left."""
    phrases = list(match.phrases)
    said = [at for at, phrase in enumerate(phrases) if phrase.kind not in _BETWEEN_GUESSES]
    for first in range(len(said) - len(_WAVERING) + 1):
        run = said[first : first + len(_WAVERING)]
        if all(phrases[at].kind in kinds for at, kinds in zip(run, _WAVERING, strict=True)):
            one, _, other, _, last = (phrases[at] for at in run)
            if last.value.value in (one.value.value, other.value.value):
                phrases[run[0] : run[-1]] = (_as_pause(phrase) for phrase in phrases[run[0] : run[-1]])
    return match.with_phrases(phrases)


def _as_pause(phrase: Phrase) -> Phrase:
    return phrase._replace(kind="filler", value="pause")
