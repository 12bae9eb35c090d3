"""Listens to a whole reply for a plan's alarms and for a request for a person, whatever was asked."""

from collections.abc import Collection, Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import chain, islice
from operator import attrgetter

from ontovox.grammar.tokens import tokenize
from ontovox.grammar.tree import Grammar
from ontovox.language.alarms.clauses import Clause, clauses_of, framing_words, without
from ontovox.language.alarms.framing import Frames, cues
from ontovox.language.lexicon.english import english, folder_phrases
from ontovox.language.lexicon.names import name_of, spoken
from ontovox.language.lexicon.phrase_book import also_taking
from ontovox.language.lexicon.phrase_trie import Mention, Phrases
from ontovox.language.lexicon.sayable import is_said
from ontovox.language.lexicon.spelling import Slips
from ontovox.linking import DomainModel
from ontovox.linking.alarms import Pattern, Watch
from ontovox.meaning import HANDOVER, Overheard
from ontovox.plan.alarms import Link

NEAR = 7
"""The most words between the halves of a sign with +."""
THEN = 4
"""The most small words between the halves of a sign with >."""
_RESUME = "resume"
_TERMS = attrgetter("terms")
_NOTHING = Overheard()
_MOST_WAYS, _MOST_TRIED = 50, 8
"""Of a sign's ways of being found in one reply, so that a long repetitive one stays quick."""

Found = tuple[Mention, ...]


def _then(*terms: str) -> Pattern:
    named = (frozenset(f"{HANDOVER}:{name}" for name in term.split()) for term in terms)
    return Pattern(tuple(named), (Link.THEN,) * (len(terms) - 1))


def _by_opening(watches: list[Watch]) -> dict[str, set[int]]:
    """For each concept, the positions of the watches that have a sign which starts with it."""
    found: dict[str, set[int]] = {}
    for number, watch in enumerate(watches):
        for sign in [group[0] for group in (*watch.signs, *watch.hints) if group] + [*watch.alone]:
            for concept in sign.terms[0]:
                found.setdefault(concept, set()).add(number)
    return found


class Lookout:
    def __init__(self, model: DomainModel) -> None:
        asked = [_then("asking", "contact", "person operator"), _then("asking", "operator"), _then("transfer")]
        alone = [_then("contact", "person operator"), _then("operator")]
        self._handover = Watch(model.plan.alarms[HANDOVER], [[sign] for sign in asked], alone)
        self._watches = [*model.watches, self._handover]
        general = [(tag, words) for tag, words in folder_phrases("framing") if tag.startswith((HANDOVER, _RESUME))]
        concepts = {concept.id: concept for watch in model.watches for concept in watch.concepts}
        names = ((c.id, text) for c in concepts.values() for text in (c.label, *c.synonyms, *c.narrow))
        own = [(concept, tuple(word for word in tokenize(text) if word[0].isalnum())) for concept, text in names]
        used = {
            concept for watch in self._watches for sign in watch.patterns() for term in sign.terms for concept in term
        }
        self._phrases = Phrases(general + own, hiding=concepts.keys() - used)
        self._slips = Slips({word for _, name in own for word in name})
        self._repaired = lru_cache(maxsize=10_000)(self._repair)
        self.widened = lru_cache(maxsize=1000)(self._widened)
        self._signs_by_opening = _by_opening(self._watches)
        wanted = {_RESUME, *self._signs_by_opening}
        self._telltales = {max(name, key=len) for sense, name in general + own if name and sense in wanted}
        """One word of each phrase that may be wanted."""

    def overhear(self, text: str, asked: Collection[str] = ()) -> Overheard:
        """`asked` names the items that the reply is an answer about."""
        if not (reply := self._scan(text, self._signs_by_opening)):
            return _NOTHING
        heard = {}
        for number in sorted({n for sense in reply.senses for n in self._signs_by_opening.get(sense, ())}):
            watch = self._watches[number]
            if found := list(reply.signs_of(watch, not watch.alarm.at or watch.alarm.at in asked)):
                heard[watch.alarm.name] = found
        raising = {n for found in heard.values() for sign in found for n in reply.clauses_of(sign)}
        return Overheard(tuple(heard), without(text, [reply.clauses[n] for n in raising])) if heard else _NOTHING

    def would_raise(self, name: str, text: str, at: int) -> bool:
        """Whether an alarm would be raised, if the clause that has this character were a sign of it."""
        return self._reply(text).allows(next(watch for watch in self._watches if watch.alarm.name == name), at)

    def asks_to_resume(self, text: str) -> bool:
        reply = self._scan(text, {_RESUME})
        return bool(reply and any(reply.asserted(Pattern((frozenset({_RESUME}),), ()), [], may_ask=True)))

    @cached_property
    def sign_phrases(self) -> list[tuple[str, tuple[str, ...]]]:
        """The tagged names of the signs that raise an alarm by themselves, for the full speech grammar."""
        found = []
        for watch in self._watches:
            alone = {c for group in watch.signs for sign in group if len(sign.terms) == 1 for c in sign.terms[0]}
            texts = [text for c in watch.concepts if c.id in alone for text in (c.label, *c.synonyms)]
            for name in dict.fromkeys(spoken(name_of(text)) for text in (*watch.alarm.spoken, *texts)):
                if all(map(is_said, name)) and watch.alarm.name in self.overhear(" ".join(name)).alarms:
                    found.append((f"alarm:{watch.alarm.name}", name))
        return found

    def _widened(self, grammar: Grammar) -> Grammar:
        """A turn's grammar that also takes the alarms' own sentences."""
        alarms = (watch.alarm for watch in self._watches)
        said = [(f"alarm:{alarm.name}", spoken(name_of(text))) for alarm in alarms for text in alarm.spoken]
        return also_taking(grammar, "reply_or_alarm", "alarm", said) if said else grammar

    def _scan(self, text: str, wanted: Collection[str]) -> "_Reply | None":
        """Most replies name nothing that is wanted, and are not cut into clauses."""
        words = tokenize(text)
        if self._telltales.isdisjoint(map(self._repaired, words) if self._slips.words else words):
            return None
        if not any(sense in wanted for mention in self._phrases.find(self._plain(words)) for sense in mention.senses):
            return None
        return self._reply(text)

    def _reply(self, text: str) -> "_Reply":
        clauses = [clause._replace(words=self._plain(clause.words)) for clause in clauses_of(text)]
        return _Reply(text, [clause for clause in clauses if clause.words], self._phrases)

    def _plain(self, words: Iterable[str]) -> list[str]:
        return list(filter(None, map(self._repaired, words)))

    def _repair(self, word: str) -> str:
        """Empty for punctuation and hesitation."""
        if not word[0].isalnum() or word in framing_words("hesitation"):
            return ""
        return word if word in self._known else self._slips.repair(word) or word

    @cached_property
    def _known(self) -> frozenset[str]:
        return frozenset(self._phrases.words | cues().words | framing_words("glue") | english().matcher.words)


class _Reply:
    def __init__(self, text: str, clauses: list[Clause], phrases: Phrases) -> None:
        self.clauses = clauses
        self._words = [word for clause in clauses for word in clause.words]
        self._named = phrases.find(self._words)
        self.senses = {sense for mention in self._named for sense in mention.senses}
        self._frames = Frames(text, clauses, self._words, self._named)

    def clauses_of(self, found: Found) -> set[int]:
        return {self._frames.clause_at[at] for mention in found for at in range(mention.start, mention.end)}

    def signs_of(self, watch: Watch, alone_counts: bool) -> Iterator[Found]:
        may_ask = watch.alarm.name == HANDOVER
        cancelling = [found for sign in watch.unless for found in self._ways(sign)]
        for group in (*watch.signs, *(() if cancelling else watch.hints)):
            if not any(map(self.senses.isdisjoint, chain.from_iterable(map(_TERMS, group)))):
                ways = [list(self.asserted(sign, cancelling, may_ask)) for sign in group]
                yield from ways[0] if len(ways) == 1 else islice(self._together(ways, ()), 1)
        for sign in watch.alone if alone_counts else ():
            yield from filter(self._stands_alone, self.asserted(sign, cancelling, may_ask))

    def allows(self, watch: Watch, at: int) -> bool:
        """Nothing cancels it, none of its own signs was heard and set aside, and the clause tells of what is so now."""
        if any(map(self._ways, watch.unless)) or any(all(map(self._ways, group)) for group in watch.signs):
            return False
        end = sum(len(clause.words) for clause in self.clauses if clause.start <= at)
        return bool(end) and self._frames.asserts([Mention(end - 1, end, frozenset())])

    def _together(self, ways: list[list[Found]], taken: Found) -> Iterator[Found]:
        """One way of finding each sign, such that no word serves two, or is only said twice."""
        if not ways:
            yield taken
        elif all(ways):
            used = {word for mention in taken for word in self._words[mention.start : mention.end]}
            for found in ways[0][:_MOST_TRIED]:
                if all(used.isdisjoint(self._words[mention.start : mention.end]) for mention in found):
                    yield from self._together(ways[1:], (*taken, *found))

    def asserted(self, sign: Pattern, cancelling: list[Found], may_ask: bool) -> Iterator[Found]:
        cancelled = {number for found in cancelling for number in self.clauses_of(found)}
        for found in self._ways(sign):
            if cancelled.isdisjoint(self.clauses_of(found)) and self._frames.asserts(found, may_ask):
                yield found

    def _ways(self, sign: Pattern) -> list[Found]:
        ways: list[Found] = [(mention,) for mention in self._naming(sign.terms[0])]
        for link, term in zip(sign.links, sign.terms[1:], strict=True):
            following = self._naming(term)
            ways = [(*way, m) for way in ways[:_MOST_WAYS] for m in following if self._are_linked(way[-1], link, m)]
        return ways[:_MOST_WAYS]

    def _naming(self, term: frozenset[str]) -> list[Mention]:
        return [mention for mention in self._named if not mention.senses.isdisjoint(term)]

    def _are_linked(self, one: Mention, link: Link, other: Mention) -> bool:
        first, second = sorted((one, other))
        if not 0 <= second.start - first.end <= (NEAR if link is Link.NEAR else THEN):
            return False
        if link is Link.THEN:
            return first is one and framing_words("glue").issuperset(self._words[first.end : second.start])
        at = self._frames.clause_at
        crossed = self.clauses[at[first.start] : at[second.start] + 1]
        return all(clause.joint != "but" and clause.sentence == crossed[0].sentence for clause in crossed[1:])

    def _stands_alone(self, found: Found) -> bool:
        """Its sentence has only small words besides, and none that dates it."""
        sentences = {self.clauses[number].sentence for number in self.clauses_of(found)}
        inside = (at for at, n in enumerate(self._frames.clause_at) if self.clauses[n].sentence in sentences)
        rest = [self._words[at] for at in inside if not any(m.start <= at < m.end for m in found)]
        small = framing_words("glue") | framing_words("now")
        return small.issuperset(rest) and framing_words("dating").isdisjoint(rest)
