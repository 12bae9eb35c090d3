"""Makes one phrase of the words of a cue, so that the parser can say whether the whole is denied or supposed."""

from ontovox.grammar.matcher import Matcher, Repair
from ontovox.language.lexicon.english import english, word_class
from ontovox.language.lexicon.matching import cover_around
from ontovox.language.phrases import positions_in
from ontovox.language.senses import Cue
from ontovox.language.utterance import STATEMENT, Phrase, Sense

_LEADING = frozenset({"who", "who_is", "it_is", "the"})


def with_cues(words: list[str], cues: list[Sense], matcher: Matcher, repair: Repair) -> list[Phrase]:
    """The reply's phrases, in which cues that overlap are one statement. The "not" of "not mended" denies no more."""
    chunks: dict[int, Phrase] = {}
    last = None
    for cue in sorted(cues, key=lambda cue: (cue.value.start, -cue.value.stop)):
        start, end = cue.value.start, cue.value.stop
        if last and any(_overrules(outer, cue, words) for outer in last.senses):
            continue
        if last and start < last.end:
            last = last._replace(end=max(end, last.end), senses=(*last.senses, cue))
        else:
            # A subject or an article is left to the parser, since it ends a denial: "no, the tap drips".
            is_led = end - start > 1 and english().kind_of(words[start]) in _LEADING
            last = Phrase(STATEMENT, "", start + 1 if is_led else start, end, senses=(cue,))
        chunks[last.start] = last
    rest = cover_around(matcher, words, positions_in(chunks.values()), repair)
    return sorted([*rest, *chunks.values()], key=lambda phrase: phrase.start)


def _overrules(outer: Sense, inner: Sense, words: list[str]) -> bool:
    """The "mended" of "not mended" is no cue of its own, and nor is the end of "I'm not worried that it leaks"."""
    if (outer.kind == Cue.NO) == (inner.kind == Cue.NO):
        return False
    between = words[outer.value.stop : inner.value.start]
    return inner.value.start in outer.value or (outer.kind == Cue.NO and word_class("relative").issuperset(between))
