"""Lays what only the question can tell over a reply's phrases, so that no binder need look at a word."""

from functools import cached_property
from itertools import takewhile

from ontovox.language.echoes import Echo, Tense, Wording
from ontovox.language.lexicon.english import classes_by_word, english, phrase_class, phrase_classes, word_class
from ontovox.language.lexicon.matching import Match
from ontovox.language.lexicon.named_answers import NOES, at_a_list, with_named_noes
from ontovox.language.lexicon.predicates import Predicate, predicate_of, senses_in, stem, stems_in, tense_of
from ontovox.language.lexicon.spelling import singulars
from ontovox.language.lexicon.vocabulary import Vocabulary
from ontovox.language.phrases import kinds_of, nearest, next_position, phrase_at
from ontovox.language.utterance import ASKED, GUESSED, HEADS, PLURAL, SKIPPED, Option, Phrase
from ontovox.linking import DomainModel
from ontovox.meaning import Expectation, Move
from ontovox.plan.items import Item, ItemType

_NAMES = HEADS | {"value"}
_UNNAMING = frozenset({SKIPPED, "describing", "word"})
_GOVERNED = frozenset({"the", "a", "it", "place", SKIPPED})
_NEGATORS = frozenset({"not", "no", "none", "deny"})
_BEFORE_A_PICK = frozenset({"yes", "no", "nope", "in", "only", "comma"})
_SHORTEST_ROOT = 4


class QuestionLayer:
    def __init__(self, model: DomainModel, vocabulary: Vocabulary, expectation: Expectation, match: Match) -> None:
        self._model, self._vocabulary, self._expectation, self._match = model, vocabulary, expectation, match
        self._asked = model.items.get(expectation.asked)
        self._words = match.words

    def laid(self) -> tuple[list[Phrase], list[Wording]]:
        """The phrases, and how they echo each yes/no question that they may be answering."""
        phrases = self._match.phrases.copy()
        for at, phrase in enumerate(phrases):
            if phrase.kind in _NAMES:
                phrases[at] = self._with_option(phrase) if phrase.kind == "value" else self._named(phrase)
        if self._expectation.several:
            if picked := _picked(self._match):
                return picked, []
            phrases = at_a_list(phrases)
        if guessed := self._match.guessed:
            phrases = [p if guessed.isdisjoint(range(p.start, p.end)) else _tagged(p, GUESSED) for p in phrases]
        if self._expectation.echoed and not word_class("agreeing").isdisjoint(self._words):
            phrases[0] = _tagged(phrases[0], "agreeing")
        if self._model.has_choices and self._speaks_of_choices(phrases):
            phrases = self._for_choices(phrases)
        return (phrases, []) if self._match.whole else self._leniently(phrases)

    def _leniently(self, phrases: list[Phrase]) -> tuple[list[Phrase], list[Wording]]:
        """What no sentence of the grammar has need of."""
        phrases = [self._with_verdict(p, phrases) if p.kind in ("verdict", "fix") else p for p in phrases]
        if self._asked and (self._asked.is_numeric or self._expectation.concept):
            phrases = [_tagged(p, ASKED) if p.kind in _UNNAMING and self._is_asked(p) else p for p in phrases]
        phrases = with_named_noes(phrases)
        return phrases, [wording for item in self._questions(phrases) if (wording := self._wording(item, phrases))]

    def _named(self, phrase: Phrase) -> Phrase:
        phrase = _tagged(phrase, PLURAL) if singulars(self._words[phrase.end - 1]) else phrase
        return _tagged(phrase, ASKED) if self._expectation.concept and self._is_asked(phrase) else phrase

    def _with_option(self, phrase: Phrase) -> Phrase:
        if isinstance(phrase.value, Option):
            return phrase
        words = self._words[phrase.start : phrase.end]
        name = tuple(words)
        meanings = {path: values[name] for path, values in self._vocabulary.choices.items() if name in values}
        path, value = self._vocabulary.value_tags.get(phrase.value, ("", ""))
        if unoffered := set(filter(self._is_unoffered, (path, *meanings))):
            meanings = {each: own for each, own in meanings.items() if each not in unoffered}
            path = "" if path in unoffered else path
            if not (path or meanings):
                return phrase._replace(kind=SKIPPED, value="")
        is_common = len(words) == 1 and bool(english().kind_of(words[0]))
        return phrase._replace(
            value=Option(path, {path: value, **meanings} if path else meanings, len(words[0]) == 1, is_common)
        )

    def _is_unoffered(self, path: str) -> bool:
        """A value that stands for a concept is known by its own word only while its choice is being talked of."""
        expectation = self._expectation
        is_in_hand = path in expectation.items or any(claim.about == path for claim in expectation.echoed)
        return path in self._vocabulary.offered and not is_in_hand

    @cached_property
    def _asked_stems(self) -> frozenset[str]:
        if not (item := self._asked):
            return frozenset()
        concept = self._model.ontology[self._model.key(item.name)] if item.name in self._model.concept_of else None
        near = (word for word, side in senses_in(item.question).items() if side.agrees)
        return stems_in(item.question, self._model.label(item.name), *(concept.synonyms if concept else ()), *near)

    def _is_asked(self, phrase: Phrase) -> bool:
        """Whether the question, or any name of what it asks for, has these words: the "pain" of "painful"."""
        stems = self._asked_stems
        return all(
            word in stems or (len(word) >= _SHORTEST_ROOT and any(own.startswith(word) for own in stems))
            for word in map(stem, self._words[phrase.start : phrase.end])
        )

    def _with_verdict(self, phrase: Phrase, phrases: list[Phrase]) -> Phrase:
        """ "Change it", "keep it" and the "sorry" of "yes, sorry" depend on what is being checked."""
        checking = self._expectation.move in (Move.CONFIRM, Move.REVIEW)
        if phrase.kind == "verdict":
            agrees = (phrase.value == "change") == self._expectation.changing
            return phrase._replace(kind=("yes" if agrees else "nope") if checking else SKIPPED, value="")
        if checking and phrase.kind == "fix" and phrase.classes & {"apology", "own_fault"} and phrases[1:]:
            is_last = phrase is nearest(phrases, len(phrases), -1, {"filler", "stop"})
            return phrase._replace(kind="filler", value="") if is_last else phrase
        return phrase

    def _speaks_of_choices(self, phrases: list[Phrase]) -> bool:
        """Whether more is said than a value, and there is a choice that it could bear on."""
        model = self._model
        if len(phrases) == 1 and self._match.whole:
            return False
        names = self._expectation.items
        is_awaited = bool(names) and model.items[names[0]].is_choice
        return is_awaited or bool(model.choices) or "value" in kinds_of(phrases)

    def _for_choices(self, phrases: list[Phrase]) -> list[Phrase]:
        items = self._model.items
        names = {name for phrase in phrases if phrase.kind == "value" for name in phrase.value.meanings}
        choices = [
            items[name] for name in (*names, *self._expectation.items[:1], *self._model.choices) if name in items
        ]
        if not (choices := [item for item in choices if item.is_choice]):
            return phrases
        phrases = [self._beside_choice(phrase, choices) for phrase in phrases]
        if self._asked and self._asked.is_choice and not self._match.whole:
            phrases = self._without_question(phrases, self._asked)
        return [_as_refusal(phrases, at, self._model) if p.kind == "no" else p for at, p in enumerate(phrases)]

    def _beside_choice(self, phrase: Phrase, choices: list[Item]) -> Phrase:
        """Gives a phrase the classes of all its words, and its side in the question of each choice."""
        words = self._words[phrase.start : phrase.end]
        classes = _classes_of(words)
        if phrase.end > phrase.start + 1 and "excepting" in classes - phrase.classes:
            classes -= {"excepting"}
        if all(word in word_class(*_PLAIN_CLASSES) for word in words):
            classes |= {"plain"}
        if tuple(words[-2:]) in phrase_class("all_right"):
            classes |= {"sound"}
        for item in choices:
            senses = senses_in(item.question)
            said = [senses[stem(word)] for word in words if stem(word) in senses and word not in word_class("particle")]
            classes |= {f"{'for' if sense.agrees else 'against'}:{item.name}" for sense in said[:1]}
        if phrase.kind in ("filler", SKIPPED) and self._is_asked(phrase):
            classes |= {ASKED}
        return phrase._replace(classes=phrase.classes | classes)

    def _without_question(self, phrases: list[Phrase], item: Item) -> list[Phrase]:
        """A choice's own question is harmless to repeat, and so is "every" where all may be chosen."""
        traits = self._vocabulary.traits(item)
        wished = _wishes(phrases) if "wishes" in traits else ()

        def is_harmless(phrase: Phrase) -> bool:
            is_all = item.type is ItemType.MULTIPLE and "everything" in phrase.classes
            return phrase[:2] == (SKIPPED, "") and (is_all or (ASKED in phrase.classes and "negative" not in traits))

        return [
            p._replace(kind="filler", value="") if at in wished or is_harmless(p) else p for at, p in enumerate(phrases)
        ]

    def _questions(self, phrases: list[Phrase]) -> list[Item]:
        """The yes/no item in question, and any that was named or said back and that only its wording explains."""
        model, expectation = self._model, self._expectation
        asked = model.items_at(expectation.concept or "")[:1] if expectation.move is not Move.CLARIFY else []
        concepts = [self._vocabulary.concepts.get(phrase.value, "") for phrase in phrases if phrase.kind in HEADS]
        others = (
            name for about in (*concepts, *(c.about for c in expectation.echoed)) for name in model.items_at(about)
        )
        return [
            model.items[name] for name in dict.fromkeys([*asked, *(n for n in others if _is_worded(model.items[n]))])
        ]

    def _wording(self, item: Item, phrases: list[Phrase]) -> Wording | None:
        key, match = self._model.key(item.name), self._match
        predicate = predicate_of(item.question, self._model.label(item.name))
        # A guess at spelling may turn the question's own "working" into a label's "works".
        words = [match.given[at] if at in match.guessed else word for at, word in enumerate(match.words)]
        if not predicate or not (_is_worded(item) or _may_echo(predicate, phrases, words)):
            return None
        echoes = []
        for at, phrase in enumerate(phrases):
            names = _is_worded(item) and phrase.kind in HEADS and self._vocabulary.concepts.get(phrase.value) == key
            echoes.append(_echo(predicate, phrases, at, words)._replace(names=names))
            phrases[at] = phrase._replace(
                classes=phrase.classes | _classes_of(words[phrase.start : phrase.end]) & _OF_ANY_WORD
            )
        return Wording(
            item,
            echoes,
            predicate.tense,
            predicate.of_thing,
            len(predicate.rest),
            is_worded=_is_worded(item),
            was_echoed=any(claim.about == key for claim in self._expectation.echoed),
            of_anyone=_has_any(predicate, "indefinite"),
            of_a_person=_has_any(predicate, "any_person"),
            of_you=_has_any(predicate, "hearer"),
        )


_PLAIN_CLASSES = ("everything", "idle", "object", "wishing", "asking_for", "possessing", "article", "of", "hearer")
_OF_ANY_WORD = frozenset({"denying", "object"})


def _picked(match: Match) -> list[Phrase]:
    """A reply that does no more than pick from a list by place: "yes, the second", "just the last", "no to both"."""
    lead = list(takewhile(lambda phrase: phrase.kind in _BEFORE_A_PICK or phrase.value == "pause", match.phrases[:-1]))
    kinds, start = list(kinds_of(lead)), lead[-1].end if lead else 0
    places = _places(tuple(word for word in match.words[start:] if word.isalnum()))
    if kinds[1:] == ["in"] and kinds[0] in NOES:
        kept = [Phrase("deny", "", 0, start)]
    elif NOES.isdisjoint(kinds):
        kept = [phrase for phrase in lead if phrase.kind == "only"]
    else:
        return []
    return [*kept, Phrase("pick", places, kept[-1].end if kept else 0, len(match.words))] if places else []


def _places(words: tuple[str, ...]) -> list[str]:
    """Empty unless the words are all picks: "the first and the last"."""
    picks = phrase_classes("pick")
    places: list[str] = []
    while words:
        words = words[1:] if places and english().kind_of(words[0]) == "and" else words
        longest = max((pick for pick in picks if words[: len(pick)] == pick), key=len, default=())
        if not longest:
            return []
        places.append(picks[longest])
        words = words[len(longest) :]
    return places


def _tagged(phrase: Phrase, word_class: str) -> Phrase:
    return phrase._replace(classes=phrase.classes | {word_class})


def _classes_of(words: list[str]) -> frozenset[str]:
    return frozenset().union(*(classes_by_word().get(word, ()) for word in words))


def _is_worded(item: Item) -> bool:
    return bool(item.question) and not item.concept


def _may_echo(predicate: Predicate, phrases: list[Phrase], words: list[str]) -> bool:
    """Where an item has a concept, the names of findings are left to the binder of findings."""
    others = (word for phrase in phrases if phrase.kind not in HEADS for word in words[phrase.start : phrase.end])
    return any(phrase.kind == "word" for phrase in phrases) or not predicate.senses.keys().isdisjoint(map(stem, others))


def _has_any(predicate: Predicate, name: str) -> bool:
    return not predicate.stems.isdisjoint(map(stem, word_class(name)))


def _as_refusal(phrases: list[Phrase], at: int, model: DomainModel) -> Phrase:
    """The "no" of "no red or green" denies values of a multiple choice, unless each is being ticked yes or no."""
    following = phrase_at(phrases, at + 1)
    if following.kind != "value" or not any(name in model.lists for name in following.value.meanings):
        return phrases[at]
    ticks = phrase_at(phrases, at - 1).kind in ("value", "colon") and any(phrase.kind == "yes" for phrase in phrases)
    return phrases[at] if ticks else phrases[at]._replace(kind="deny")


def _wishes(phrases: list[Phrase]) -> set[int]:
    """The positions of "I'd like", "I want" and "can I have", if what is wished for comes next."""
    found: set[int] = set()
    for at, phrase in enumerate(phrases):
        wished = nearest(phrases, at, 1, {"the", "a", "any", "only"})
        if wished.kind not in _NAMES and "everything" not in wished.classes:
            continue
        modal = next_position(phrases, at, -1, {"who", "also", "only"})
        if "asking_for" not in phrase_at(phrases, modal).classes:
            found |= {at} if phrase.kind == SKIPPED and "wishing" in phrase.classes else set()
            continue
        # "Would I need red" asks for advice, where "can I have red" asks for red.
        asks = phrases[modal + 1].kind == "who"
        is_having = phrase[:2] == ("verb", "have") and not (asks and phrases[modal].kind == "if")
        if is_having or ("wishing" in phrase.classes and not asks):
            found |= {at, modal}
    return {at for at in found if phrases[at].kind not in _NAMES and phrases[at].end == phrases[at].start + 1}


def _echo(predicate: Predicate, phrases: list[Phrase], at: int, words: list[str]) -> Echo:
    phrase = phrases[at]
    own = words[phrase.start : phrase.end] or [""]
    stems = frozenset(map(stem, own))
    modals = {stem(word) for word in own if tense_of(word) is Tense.FUTURE}
    surmises = (own[-1], *words[phrase.end : phrase.end + 1]) in phrase_class("surmising")
    echo = Echo(
        is_asked=stems <= predicate.stems,
        is_subject=stems <= predicate.subject,
        is_modifier=stems <= predicate.modifiers,
        is_modal=bool(modals) and modals <= predicate.stems,
        is_idle=own[-1] in word_class("idle", "object", "denying"),
        is_infinitive=own[-1] in word_class("infinitive", "intending"),
        is_contrary=_has_any(predicate, "hearer") and not word_class("speaker_as_object").isdisjoint(own),
        takes_verb=tense_of(own[-1]) is Tense.FUTURE or own[-1] in word_class("infinitive"),
        intends=not surmises and any(w in word_class("intending") and stem(w) not in predicate.stems for w in own),
        covers=stems & predicate.rest,
        tenses=frozenset(filter(None, map(tense_of, own))),
    )
    return _with_sense(echo, predicate, phrases, at, words)


def _with_sense(echo: Echo, predicate: Predicate, phrases: list[Phrase], at: int, words: list[str]) -> Echo:
    """The "on" of "on the pipe" says nothing of a light, as that of "turned on the light" does."""
    phrase, senses = phrases[at], predicate.senses
    own, before = words[phrase.start : phrase.end], words[phrase.start - 1] if at else ""
    governs = phrase_at(phrases, at + 1).kind in _GOVERNED and before not in word_class("switching")
    cues = [word for word in own if stem(word) in senses and not (governs and word in word_class("particle"))]
    if not cues or phrase.kind == "near":
        return echo
    cue, key = max(reversed(cues), key=lambda word: senses[stem(word)].exact), predicate.key
    others = [word for word in (before, *own) if word != cue]
    return echo._replace(
        is_cue=True,
        agrees=senses[stem(cue)].agrees,
        is_exact=senses[stem(cue)].exact,
        is_denied=any(w in word_class("denying") or (w in own and english().kind_of(w) in _NEGATORS) for w in others),
        is_contrary=echo.is_contrary or len({senses[stem(word)].agrees for word in own if stem(word) in senses}) > 1,
        ending=predicate.tense_by_ending(cue) if cue != key and stem(cue) == stem(key) else Tense.NONE,
    )
