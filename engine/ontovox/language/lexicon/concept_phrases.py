"""The phrases that name a plan's concepts. There may be hundreds of thousands, so they are made as data to cache."""

from collections import Counter
from collections.abc import Container, Mapping
from itertools import chain

from ontovox.files.cache import Sections
from ontovox.grammar.matcher import PhraseIndex
from ontovox.language.lexicon.composition import Composer, Indexed, Names, atoms_of
from ontovox.language.lexicon.english import Name, english
from ontovox.language.lexicon.names import Fit, identifier, inflections, names_of, spoken, written
from ontovox.language.lexicon.phrase_book import YIELDING, PhraseBook
from ontovox.language.lexicon.spelling import Coined, singular
from ontovox.linking import DomainModel, Relation
from ontovox.linking.speaking import SpokenNames

LABEL_WORD = "label_word"
_COINED = "\t"
"""Ends a phrase whose last word a rule of inflection made up."""


class Handles:
    """Tags name concepts by short handles, so that exported grammars are readable and hold no raw label."""

    def __init__(self, model: DomainModel, concepts: dict[str, str]) -> None:
        self._ontology, self.concepts = model.ontology, concepts
        self._of = dict(zip(concepts.values(), concepts, strict=True))

    def __call__(self, concept: str) -> str:
        if concept not in self._of:
            handle = identifier(self._ontology[concept].label)
            if not handle or handle in self.concepts:
                handle = f"{handle}_{len(self.concepts)}"
            self._of[concept], self.concepts[handle] = handle, concept
        return self._of[concept]


class ConceptPhrases:
    def __init__(self, model: DomainModel, item_rules: Mapping[str, str]) -> None:
        shelved = ("by_rule", "by_word", "by_part")
        data = model.remembered("vocabularies", lambda: _Compiler(model, item_rules).compiled(), shelved)
        self.handles = Handles(model, data["handles"])
        self.index = PhraseIndex(data["costs"], data["words"], data["by_word"], data["size"])
        self.composer = Composer(model, data["atoms"])
        self.composer.take(Indexed(data["by_part"], data["foreign_places"], data["parts"]))
        self._by_rule = data["by_rule"]

    def tagged(self, rule: str) -> list[tuple[str, Name]]:
        return [(tag, _form(text)) for tag, texts in self._by_rule.get(rule, {}).items() for text in texts]


def _form(text: str) -> Name:
    words = text.split()
    return (*words[:-1], Coined(words[-1])) if text[-1] == _COINED else tuple(words)


class _Compiler:
    def __init__(self, model: DomainModel, item_rules: Mapping[str, str]) -> None:
        self._model, self._item_rules = model, item_rules
        self._names = _names(model)
        self._atoms = atoms_of(model, self._names)
        self._composer = Composer(model, self._atoms)
        self._handle, self._book = Handles(model, {}), PhraseBook()

    def compiled(self) -> Sections:
        owners = _owners(self._names)
        for name, (fit, concepts) in owners.items():
            if len(name) > 1 or english().kind_of(name[0]) in YIELDING:
                self._add_name(name, fit, concepts, owners)
        parts = self._composer.indexed(self._names)
        self._book.add("spare", LABEL_WORD, "word", [form for word in parts.words for form in inflections((word,))])
        return {
            "handles": self._handle.concepts,
            "atoms": self._atoms,
            "by_part": parts.by_rarest_part,
            "foreign_places": parts.foreign_places,
            "parts": parts.words,
            **_as_data(self._book),
        }

    def _add_name(self, name: Name, fit: Fit, concepts: list[str], taken: Container[Name]) -> None:
        model = self._model
        findings = [concept for concept in concepts if concept in model.expansion]
        if findings:
            role = "finding"
            kind = {Fit.NARROW: "kind_of", Fit.LOOSE: "akin"}.get(fit, "finding")
            kind = "feature" if findings[0] in self._composer.features else kind
            tag = f"{kind}:{'+'.join(map(self._handle, findings))}"
            rules = [self._finding_rule(concept, fit) for concept in findings]
        else:
            role = "place" if concepts[0] in model.places else "quality"
            tag, rules = f"{role}:{self._handle(concepts[0])}", [role]
        self._add_forms(name, role, tag, rules, taken)

    def _add_forms(self, name: Name, role: str, tag: str, rules: list[str], taken: Container[Name]) -> None:
        said = spoken(name)
        ends_in_place = role == "finding" and self._composer.places and self._composer.places_in(name[-1:])
        forms = [said] if role == "quality" or ends_in_place else inflections(said)
        for rule in rules:
            self._book.add(role, rule, tag, [form for form in forms if form == name or form not in taken])
        typed = [*written(name), *inflections(name), *([] if ends_in_place else [(*name[:-1], singular(name[-1]))])]
        typed = [form for form in typed if form not in forms and (form == name or form not in taken)]
        self._book.add(role, f"written_{role}", tag, [f for f in typed if len(f) > 1 or not english().kind_of(f[0])])

    def _finding_rule(self, concept: str, fit: Fit) -> str:
        inclusion = self._model.expansion[concept]
        if fit is Fit.LOOSE or inclusion.relation is Relation.BROADER:
            return "broader_finding"
        if inclusion.relation is Relation.NARROWER:
            return "narrower_finding"
        path = inclusion.item.partition(" = ")[0]
        return self._item_rules[path] if path in self._model.items else "thing_of_plan"


def _names(model: DomainModel) -> Names:
    prompted = SpokenNames(model)

    def given(concept: str) -> list[str]:
        return [*(model.items[item].label for item in model.items_at(concept)), *prompted.said_back(concept)]

    concepts = dict.fromkeys((*model.expansion, *model.places, *model.background, *model.rulings))
    return {concept: list(names_of(model.ontology[concept], *given(concept))) for concept in concepts}


def _owners(names: Names) -> dict[Name, tuple[Fit, list[str]]]:
    """The concepts that each name fits best."""
    owners: dict[Name, tuple[Fit, list[str]]] = {}
    for concept, own in names.items():
        for name, fit in own:
            best = owners.get(name)
            if best is None or fit < best[0]:
                owners[name] = (fit, [concept])
            elif fit == best[0] and concept not in best[1]:
                best[1].append(concept)
    return owners


def _as_data(book: PhraseBook) -> Sections:
    by_rule = {
        rule: {tag: [" ".join(f) + _COINED * (type(f[-1]) is Coined) for f in forms] for tag, forms in tags.items()}
        for rule, tags in book.forms.items()
    }
    plain = [
        (rule, tag, [text.replace("'", "").split() for text in texts])
        for rule, tags in by_rule.items()
        for tag, texts in tags.items()
    ]
    frequency = Counter(chain.from_iterable(words for *_, phrases in plain for words in phrases))
    by_word: dict[str, list[list[str]]] = {}
    for rule, tag, phrases in plain:
        rows: dict[str, list[str]] = {}
        for words in phrases:
            rows.setdefault(min(words, key=frequency.__getitem__), [rule, tag]).append(" ".join(words))
        for word, row in rows.items():
            by_word.setdefault(word, []).append(row)
    size = sum(len(phrases) for *_, phrases in plain)
    return {"costs": book.costs, "words": list(frequency), "by_rule": by_rule, "by_word": by_word, "size": size}
