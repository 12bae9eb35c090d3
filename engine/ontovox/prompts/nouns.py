"""A name in the forms that sentences need: bare, with its article, and as a question has it."""

from collections import Counter
from typing import NamedTuple

from ontovox.catalogue import pattern, say, words
from ontovox.inflection import with_article
from ontovox.linking import DomainModel
from ontovox.linking.speaking import SpokenNames, is_activity

_ARTICLE, _DEFINITE, _AFTER_HEAD = pattern("nouns.own_article"), pattern("nouns.definite"), pattern("nouns.after_head")
_UNCOUNTED, _UNCOUNTED_ENDINGS = pattern("nouns.uncounted"), tuple(words("nouns.uncounted_endings"))
_COUNTED, _WITHOUT_ANY = pattern("nouns.counted"), pattern("nouns.without_any")


class Noun(NamedTuple):
    bare: str
    indefinite: str
    asked: str
    is_activity: bool = False


def usual_noun(model: DomainModel, spoken: SpokenNames | None, about: str) -> Noun:
    """An author's label is said as it was written."""
    item = model.all_items.get(model.name_of(about))
    name = (spoken and spoken.usual(about)) or model.label(about)
    is_finding = about in model.member_concepts or model.key(about) in model.ontology
    return _forms(name if item and item.label else _in_mid_sentence(name), is_finding)


def echoed_noun(spoken: SpokenNames, about: str, said: str) -> Noun | None:
    if not (name := spoken.echoed(about, said)):
        return None
    return Noun(_DEFINITE.sub("", name), name, name) if _DEFINITE.match(name) else _forms(_in_mid_sentence(name), True)


def seems_uncounted(head: str) -> bool:
    return head.endswith(_UNCOUNTED_ENDINGS) or bool(_UNCOUNTED.search(head))


def _forms(name: str, is_finding: bool) -> Noun:
    """A name's own "a" or "any" is respected."""
    own = _ARTICLE.match(name)
    bare = name[own.end() :] if own else name
    if own and own["counted"]:
        return Noun(bare, name, name)
    if not own and is_finding and is_activity(bare):
        return Noun(bare, bare, bare, is_activity=True)
    head = _AFTER_HEAD.split(bare)[0]
    if own or (seems_uncounted(head) and not _COUNTED.search(head)):
        return Noun(bare, bare, bare if not own and _WITHOUT_ANY.search(bare) else say("nouns.any", noun=bare))
    counted = with_article(bare)
    return Noun(bare, counted, counted)


def _in_mid_sentence(label: str) -> str:
    if label.islower():
        return label
    first, _, rest = label.partition(" ")
    if label.istitle() and "'" not in label:
        return label.lower()
    is_eponym = "'" in first or rest.startswith(tuple(words("nouns.after_eponym")))
    return label[0].lower() + label[1:] if first[1:].islower() and not is_eponym else label


def headed_lists(model: DomainModel) -> set[str]:
    """Those that are named before their members, which might be of another list."""
    keys = {name: key for name in model.collections if (key := model.items[name].key) and not key.concept}
    kinds = Counter(value for key in keys.values() for value in key.values)
    keys = {name: key for name, key in keys.items() if name not in model.relatives}
    return {
        name
        for name, key in keys.items()
        if (key.takes_any_words and len(keys) > 1) or any(kinds[value] > 1 for value in key.values)
    }
