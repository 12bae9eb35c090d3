"""Which of a concept's names is said to the user. Exports, alerts and the inspector keep to the label."""

import re
from collections.abc import Iterator

from ontovox.catalogue import pattern, say
from ontovox.inflection import singular
from ontovox.linking.model import DomainModel
from ontovox.ontology import Concept
from ontovox.plan.items import Item

_ARTICLE, _AFTER_HEAD = pattern("nouns.own_article"), pattern("nouns.after_head")
_WORD = re.compile(r"[\w'-]+")
_LONGEST_NAME = 8


def _has(key: str, text: str) -> bool:
    """Few plans need these patterns, so they are compiled on first use."""
    return re.search(say(key), text.lower()) is not None


def is_jargon(name: str) -> bool:
    return any(_has("names.jargon", word) and not _has("names.familiar", word) for word in _WORD.findall(name))


def is_activity(name: str) -> bool:
    """Whether it is something that one has been doing, and not something that one has."""
    return "ing " in name and _has("names.activity", name)


def is_noun(name: str) -> bool:
    """Whether it can stand in "you have…" or "you have been…". In doubt it cannot, and another name is used."""
    words = name.split()
    if not 0 < len(words) <= _LONGEST_NAME or not all(map(_WORD.fullmatch, words)) or _has("names.not_in_a_name", name):
        return False
    return is_activity(name.lower()) or not _has("names.not_a_head", _AFTER_HEAD.split(name)[0])


def _key(name: str) -> tuple[str, ...]:
    """The same for names that differ only in number, case, punctuation or a determiner."""
    words = re.findall(r"[^\W_]+", name.lower().replace("'", ""))
    return tuple(singular(word) for word in words if not _has("names.determiner", word))


class SpokenNames:
    def __init__(self, model: DomainModel) -> None:
        self._model = model
        self.keeps_terms = _has("names.clinical_subject", model.plan.subject)
        """Whether the user is a clinician, who is spoken to in the ontology's own terms."""
        self._usual: dict[str, str] = {}

    def usual(self, about: str) -> str:
        """What questions call an item or a concept, where that is not its label."""
        if self.keeps_terms:
            return ""
        if about not in self._usual:
            concept, item = self._subject(about)
            name = next(self._candidates(concept, item), "") if concept and not (item and item.label) else ""
            self._usual[about] = self._owned(name) if concept and name != concept.label else ""
        return self._usual[about]

    def said_back(self, concept: str) -> list[str]:
        """The usual name of an item's concept, as a user may repeat it."""
        if not (self._model.items_at(concept) and (name := self.usual(concept))):
            return []
        return [name, re.sub(say("names.owner"), say("names.any_owner"), name)]

    def echoed(self, about: str, said: str) -> str:
        """What is said back for the user's words, where that is not the usual name: those words, or else an everyday
        name if they are no noun."""
        concept, item = (None, None) if self.keeps_terms else self._subject(about)
        if not concept:
            return ""
        usual, said = self.usual(about) or self._model.label(about), _ARTICLE.sub("", said)
        if _key(said) == _key(usual) or _has("names.verb_label", usual):
            return ""
        return self._owned(self._as_noun(said, concept) or self._everyday(concept, item))

    def _as_noun(self, said: str, concept: Concept) -> str:
        written = next((name for name in (concept.label, *concept.synonyms) if _key(name) == _key(said)), "")
        is_everyday = self._model.everyday is not None and self._model.everyday.means(said, concept.id)
        if not (is_noun(said) and (written or is_everyday or _has("names.everyday_noun", said))):
            return ""
        # Reading loses capitals and apostrophes.
        is_same = re.sub(r"\W", "", written.lower()) == re.sub(r"\W", "", said)
        return written if is_same and is_noun(written) else said

    def _everyday(self, concept: Concept, item: Item | None) -> str:
        """A plain label stays if the author worded the question, or if it adds to the name, as "abnormal" may."""
        name = self._model.everyday_name(concept.id)
        is_kept = bool(item and item.question) or set(_key(name)) < set(_key(concept.label))
        is_kept = bool(item and item.label) or (is_kept and not is_jargon(concept.label))
        return name if is_noun(name) and not is_kept else ""

    def _subject(self, about: str) -> tuple[Concept | None, Item | None]:
        """No concept is given for what has only the plan's words for it."""
        model = self._model
        item = model.all_items.get(model.name_of(about))
        concept = model.member_concepts.get(about) or model.key(about)
        is_renamed = concept in model.ontology and (not item or item.concept)
        return model.ontology[concept] if is_renamed else None, item

    def _candidates(self, concept: Concept, item: Item | None) -> Iterator[str]:
        """Best first."""
        own = item.name.replace("_", " ") if item else ""
        exact = (concept.label, *concept.synonyms)
        if item and item.question:
            asked = [name for name in exact if re.search(rf"\b{re.escape(name)}\b", item.question, re.IGNORECASE)]
            # What is said of a member follows its name, and so need not be a noun.
            yield from sorted(asked if "." in item.path else filter(is_noun, asked), key=len, reverse=True)
        everyday = self._everyday(concept, item)

        def rank(name: str) -> tuple[object, ...]:
            shared = len(set(_key(name)) & set(_key(own)))
            is_own, is_everyday = name.lower() == own, name.lower() == everyday
            return not is_own, not is_everyday, -shared, name != concept.label, len(name), name

        # A related name is not quite the concept, but it is what the author means if they called the item so.
        lay = [name for name in concept.lay if name in exact or (name in concept.related and name.lower() == own)]
        lay = sorted((name for name in lay if self._means(name, concept)), key=rank)
        yield from (name for name in lay if not is_jargon(name))
        if everyday:
            yield everyday
        yield from self._for_a_poor_label(concept, own)

    def _for_a_poor_label(self, concept: Concept, own: str) -> Iterator[str]:
        """The item's `own` name in place of jargon, and "skin problem" in place of "abnormality of the skin"."""
        is_plainer = is_jargon(concept.label) and not (is_jargon(own) or _has("names.not_a_name", own))
        if is_plainer and self._means(own, concept):
            yield own
        vague = re.fullmatch(say("names.abnormality"), concept.label.lower())
        if vague and not is_jargon(part := vague[1] or vague[2]):
            yield say("names.problem", part=part)

    def _means(self, name: str, concept: Concept) -> bool:
        """Whether it is a noun that would not be heard as some other concept."""
        return is_noun(name) and concept.id in (self._model.ontology.named(name) or [concept.id])

    def _owned(self, name: str) -> str:
        """ "Blood in urine" and "blood in my urine" are said as "blood in your urine"."""
        plan = self._model.plan
        whose = say("names.your") if plan.is_about_the_user else say("names.whose", name=plan.subject)
        return re.sub(say("names.owned"), lambda found: f"{found[1] or found[2]} {whose} ", name)
