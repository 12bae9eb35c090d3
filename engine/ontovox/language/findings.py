"""Turns a clause's groups into statements about concepts, composing terms and filling in what was left out."""

from collections.abc import Callable

from ontovox.language import doubts
from ontovox.language.lexicon.composition import ONLY, TROUBLE, Parts, Signature
from ontovox.language.lexicon.spelling import singulars
from ontovox.language.lexicon.vocabulary import Vocabulary
from ontovox.language.mentions import Mention, find_mentions
from ontovox.language.statement import Statement
from ontovox.language.utterance import Clause, Group
from ontovox.linking import DomainModel, Ruling
from ontovox.meaning import Expectation, Move, Request

_NOTHING: Parts = frozenset()


class FindingReader:
    def __init__(
        self,
        model: DomainModel,
        vocabulary: Vocabulary,
        words: list[str],
        expectation: Expectation,
        admits: Callable[[str], bool],
    ) -> None:
        self._model = model
        self._is_a = model.ontology.is_a
        self._vocabulary = vocabulary
        self._composer = vocabulary.composer
        self._words = words
        self._topic = expectation.concept
        self._expectation = expectation
        self._admits = admits
        self.statements: list[Statement] = []
        self.topic_denied = False
        """Set once the reply has answered no, after which a bare "swelling" is no longer the one asked about."""
        self.unsettling = False
        """Whether the reply speaks of the thing asked about in a way that puts a bare yes or no in doubt."""

    def read(self, clause: Clause) -> None:
        mentions = find_mentions(clause.groups, self._vocabulary)
        for mention in mentions:
            if mention.group.head:
                self._read_headed(mention, clause)
        for mention in mentions:
            if not mention.group.head:
                self._read_headless(mention, clause)
        first = clause.groups[0]
        if not self.topic_denied and first.value and not clause.subject and clause.opener in ("", "comma"):
            self.unsettling |= bool(first.head and first.link == "in") or (first.skipped and first.stands_in)
        for mention in mentions:
            if mention.qualities:
                self._read_ruling(mention, clause)
                if any(word in self._composer.words for word in mention.qualities - mention.used):
                    clause.doubt = clause.doubt or doubts.SKIPPED

    def name(self, clause: Clause) -> list[str]:
        """The concepts in a clause that asserts nothing of them."""
        count = len(self.statements)
        if clause.groups:
            self.read(clause)
        named = [statement.about for statement in self.statements[count:]]
        del self.statements[count:]
        return named

    def _read_headed(self, mention: Mention, clause: Clause) -> None:
        group, head = mention.group, mention.group.head
        assert head
        concepts = self._vocabulary.concepts_of(head)
        if group.determiner == "other" and not mention.value:
            return
        if head.kind == "shared":
            self._state(self._moved(concepts[0], mention), mention, clause)
            return
        if len(concepts) > 1 and self._topic:
            concepts = [concept for concept in concepts if self._is_a(self._topic, concept)][:1] or concepts
        concept = concepts[0]
        if group.normal:
            mention.doubt = doubts.INFERRED
        if self._is_elsewhere(mention):
            self.unsettling |= bool(self._topic and self._is_a(self._topic, concept)) and not self.topic_denied
            return
        composes = len(concepts) == 1 and (mention.places or mention.qualities or mention.borrowed)
        found = self._composed(concept, mention) if composes else []
        if not found or found[0].loose:
            found = self._elliptical(concept, mention) or found
        if found:
            loosely = head.kind == "akin" and found[0].concept != self._topic
            mention.doubt = mention.doubt or (doubts.INFERRED if loosely else "")
            self._state(found, mention, clause)
        elif len(concepts) > 1 or head.kind == "akin":
            if mention.value or concept == self._topic:
                words = " ".join(self._words[head.start : head.end])
                rivals = tuple(concepts) if mention.value else ()
                self.statements.append(
                    Statement(concept, mention.value, group.at, clause, doubts.INFERRED, rivals=rivals, words=words)
                )
        else:
            if mention.value is False and (head.kind == "kind_of" or self._may_mean_one_place(concept, group)):
                mention.doubt = doubts.PARTIAL
            self._state([Signature(self._composer.own(concept), concept)], mention, clause)

    def _may_mean_one_place(self, concept: str, group: Group) -> bool:
        """ "No swellings" denies them everywhere, but "no swelling" may have only the usual place in mind."""
        model = self._model
        below = model.items_below(concept)
        if len(below) < 2 or group.determiner == "wide" or (group.head and singulars(self._words[group.head.end - 1])):
            return False
        return sum(model.differs_by_place(concept, model.concept_of[item]) for item in below if below[item] == 1) > 1

    def _is_elsewhere(self, mention: Mention) -> bool:
        """Whether it is in a place that is none of the plan's business. With places of both kinds, it may be."""
        foreign = mention.places & self._composer.foreign_places
        if foreign and foreign != mention.places:
            mention.doubt, mention.places = doubts.INFERRED, mention.places - foreign
            return False
        return bool(foreign) and not mention.nearby

    def _composed(self, concept: str, mention: Mention) -> list[Signature]:
        composer = self._composer
        own = composer.own(concept)
        base = composer.inherited(concept) if mention.value else own | {concept}

        def fits(signature: Signature) -> bool:
            if signature.parts <= base or signature.concept in composer.features:
                return False
            if own <= signature.parts or self._is_a(signature.concept, concept):
                return True
            return bool(mention.value and signature.parts & mention.qualities and not signature.parts & mention.places)

        found = self._best(base | mention.qualities | mention.places, fits)
        if mention.value and not mention.places <= base and not any(s.parts & mention.places for s in found):
            wider = composer.enclosing(mention.places)
            found = self._best(base | mention.qualities | wider, fits)
        if mention.borrowed and not own & composer.places:
            shared = self._best(base | mention.qualities | mention.borrowed, fits)
            if shared and shared[0].concept not in (concept, *(signature.concept for signature in found)):
                narrows = self._is_a(shared[0].concept, concept)
                mention.doubt = mention.doubt or ("" if narrows and mention.value is False else doubts.INFERRED)
                return shared
        if mention.nearby and any(s.parts & mention.places - own and s.concept != self._topic for s in found):
            mention.doubt = mention.doubt or doubts.INFERRED
        if mention.value and found and not self._is_a(found[0].concept, concept) and self._model.items_above(concept):
            found.append(Signature(own, concept))
        return found

    def _elliptical(self, concept: str, mention: Mention) -> list[Signature]:
        """Asked about wrist pain, "pain" is in the wrist. Only a place is ever filled in."""
        topic, group = self._topic, mention.group
        if not topic or topic == concept or not self._is_a(topic, concept) or group.determiner == "wide":
            return []
        has_rival = any(not self._is_a(self._model.key(item), topic) for item in self._model.items_below(concept))
        is_another = has_rival and (self.topic_denied or (group.joint == "and" and group.determiner == "a"))
        composer = self._composer
        given = composer.own(concept) | {concept} | mention.qualities | mention.places

        def fits(signature: Signature) -> bool:
            related = self._is_a(signature.concept, topic) or self._is_a(topic, signature.concept)
            narrower = signature.concept != concept and self._is_a(signature.concept, concept)
            return related and narrower and mention.places <= signature.parts

        found = self._best(given | (composer.inherited(topic) & composer.places), fits)
        if mention.value and found and (is_another or mention.of_another):
            self.unsettling |= self.topic_denied or mention.of_another
            return []
        return found

    def _read_headless(self, mention: Mention, clause: Clause) -> None:
        group, composer = mention.group, self._composer
        if group.normal and mention.value is not None:
            mention.value, mention.qualities = not mention.value, frozenset({TROUBLE})
        if group.determiner == "other" or not (mention.qualities or mention.places or group.stands_in):
            return
        if group.stands_in and clause.request is Request.WAIT:
            # "Let me find one" has not found it.
            return
        host = self._host(group)
        if self._is_elsewhere(mention):
            self.unsettling |= host == self._topic and not self.topic_denied
            return
        found = self._standing_alone(mention) if mention.qualities else []
        if group.stands_in and host and not mention.places and mention.value and host in composer.features:
            return
        if group.stands_in and host and not (mention.value and found):
            moved = self._moved(host, mention) or self._moved(self._topic or host, mention)
            mention.doubt = mention.doubt or ("" if moved else doubts.INFERRED)
            found = moved or found
        if host and mention.qualities - {TROUBLE} and (not found or found[0].loose or group.stands_in):
            hosted = self._hosted(host, mention) or (self._topic and self._hosted(self._topic, mention))
            describes_place = hosted and group.places and not group.link
            mention.doubt = mention.doubt or (doubts.INFERRED if describes_place else "")
            found = hosted or found
        if found:
            broad = group.normal and len(self._model.items_below(found[0].concept)) > 1
            mention.doubt = mention.doubt or (doubts.INFERRED if broad else "")
        elif host and TROUBLE in mention.qualities and not mention.value and not group.stands_in:
            if host == self._topic and mention.places <= composer.enclosing(composer.inherited(host) & composer.places):
                found, mention.doubt = [Signature(mention.qualities | mention.places, host)], doubts.INFERRED
        elif host and self._answers_where(mention, clause):
            found = self._moved(host, mention)
            self.unsettling |= not found and host == self._topic and bool(mention.value) and not self.topic_denied
            if found and found[0].concept == host and mention.value and any(s.about == host for s in self.statements):
                return
            if found and found[0].concept != host:
                self.unsettling |= (
                    host == self._topic and bool(mention.value) and group.joint != "and" and not self.topic_denied
                )
                asks_which = not self._model.items_above(host)
                mention.doubt = mention.doubt or ("" if asks_which else doubts.INFERRED)
            elif found and mention.value is not None:
                mention.doubt = mention.doubt or doubts.INFERRED
        self._state(found, mention, clause)

    def _standing_alone(self, mention: Mention) -> list[Signature]:
        """A name with no head noun: "the wrist is swollen"."""

        def fits(signature: Signature) -> bool:
            return signature.concept not in self._composer.features

        found = self._best(mention.qualities | mention.places | mention.borrowed, fits)
        if not found and mention.value and mention.places:
            return self._best(mention.qualities | self._composer.enclosing(mention.places), fits)
        return found

    def _hosted(self, host: str, mention: Mention) -> list[Signature]:
        """A quality of something already under discussion: "and it is dry"."""
        if host in self._composer.features:
            host = self._model.concept_of[self._model.items[self._composer.features[host]].of]
        base = self._composer.inherited(host)
        kind = base - self._composer.places

        def fits(signature: Signature) -> bool:
            if not signature.parts & mention.qualities or signature.concept in self._composer.features:
                return False
            return not signature.loose and bool(
                signature.parts & kind - mention.qualities or self._is_a(signature.concept, host)
            )

        return self._best(base | mention.qualities | mention.places, fits)

    def _moved(self, concept: str, mention: Mention) -> list[Signature]:
        """The same kind of thing, in the mention's place if it gives one: "and one in the ankle"."""
        composer = self._composer
        base = composer.inherited(concept)
        if mention.places <= composer.enclosing(base & composer.places) | base:
            return [Signature(base | mention.places, concept)]
        places = composer.enclosing(mention.places) if mention.value else mention.places
        parts = (base - composer.places) | places
        return self._best(parts, lambda signature: bool(signature.parts & places) and not signature.loose)

    def _answers_where(self, mention: Mention, clause: Clause) -> bool:
        group = mention.group
        if not group.only_locates or group.skipped or mention.nearby:
            return False
        alone = all(other.only_locates for other in clause.groups)
        return (
            (group is clause.groups[0] and (alone or group.link == "in"))
            or group.value is not True
            or group.joint == "and"
        )

    def _host(self, group: Group) -> str | None:
        """What a description with no head describes: the last thing affirmed or denied, or else the question's."""
        before = [s for s in self.statements if s.at < group.at and s.about not in self._composer.features]
        after = [s for s in self.statements if s.at == group.at + 2 and group.value is False]
        return (after or before)[-1].about if after or before else self._topic

    def _best(self, parts: Parts, fits: Callable[[Signature], bool]) -> list[Signature]:
        """The names that use the most of the parts."""
        found = [s for s in self._composer.matching(parts) if fits(s) and self._admits(s.concept)]
        best = [s for s in found if not any(s.parts < other.parts and other.loose <= s.loose for other in found)]
        places = self._composer.places
        best = [
            s for s in best if not any(_NOTHING < s.parts & places < o.parts & places and not o.loose for o in best)
        ]
        best.sort(key=lambda signature: (signature.loose, -len(signature.parts)))
        return [signature for signature in best if signature.loose == best[0].loose]

    def _state(self, found: list[Signature], mention: Mention, clause: Clause) -> None:
        details = mention.qualities | mention.places
        doubt = mention.doubt
        if len(found) > 1 and len({signature.parts & mention.places for signature in found} - {_NOTHING}) > 1:
            doubt = doubt or doubts.INFERRED
        for parts, concept, loose, narrow in found:
            mention.used |= parts
            unused = details and details - parts - self._composer.inherited(concept) - self._composer.widening
            partial = mention.value is False and (narrow or unused - {ONLY, TROUBLE})
            own_doubt = doubt or (doubts.INFERRED if loose else doubts.PARTIAL if partial else "")
            self.statements.append(Statement(concept, mention.value, mention.group.at, clause, own_doubt))

    def _read_ruling(self, mention: Mention, clause: Clause) -> None:
        """Qualities that settle an item by themselves: a feature of a finding, or the opposite of one."""
        model, composer, group = self._model, self._composer, mention.group
        own = [statement for statement in self.statements if statement.at == group.at]
        host = own[0].about if own else self._host(group)
        parts = mention.qualities | mention.places
        described = [s.concept for s in composer.matching(parts) if s.concept in composer.features]
        rulings = [
            Ruling(composer.features[c], True, True) for c in (*described, *mention.qualities) if c in composer.features
        ]
        rulings += [ruling for quality in mention.qualities for ruling in model.rulings.get(quality, ())]
        for name, value, reversible in (ruling for ruling in rulings if ruling.item in model.concept_of):
            item, concept = model.items[name], model.concept_of[name]
            asked = concept == self._topic
            if item.of:
                about_it = bool(host and self._is_a(host, model.concept_of[item.of])) or (asked and host == concept)
                about_it |= asked and bool(host and self._is_a(model.concept_of[item.of], host))
            else:
                about_it = bool(host and (self._is_a(concept, host) or (asked and self._shares_kind(host, concept))))
            denied = mention.value is False
            if not item.of and not denied and host and self._is_a(host, concept) and host != concept:
                about_it = True
                for statement in self.statements:
                    statement.doubt = statement.doubt or (doubts.CONFLICT if statement.about == host else "")
            placed = not own and not item.of and bool(mention.places) and mention.places <= composer.own(concept)
            about_it |= placed or (reversible and not (item.of or own or mention.places) and self._was_said_back(name))
            if (
                not about_it
                or mention.value is None
                or (denied and (own or not reversible))
                or not (asked or reversible or placed)
            ):
                continue
            sure = (asked or bool(item.of)) and not denied
            doubt = mention.doubt or ("" if sure else doubts.INFERRED)
            if own and own[0].doubt and not asked and own[0].about != self._topic:
                doubt = own[0].doubt
            self.statements.append(Statement(concept, value != denied, group.at, clause, doubt))

    def _was_said_back(self, item: str) -> bool:
        if self._expectation.move is Move.REVIEW:
            return item in self._expectation.answered
        return any(claim.about == self._model.key(item) for claim in self._expectation.echoed)

    def _shares_kind(self, concept: str, other: str) -> bool:
        return any(self._is_a(concept, parent) for parent in self._model.ontology.parents(other))
