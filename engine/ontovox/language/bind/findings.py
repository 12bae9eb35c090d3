"""Binds a clause's groups to concepts: what is affirmed, what is denied, and what a quality rules in or out."""

from functools import partial

from ontovox.doubts import Doubt
from ontovox.language.bind.complaints import is_beside_the_complaint
from ontovox.language.bind.descriptions import NO_PARTS, SHARED, Description, descriptions_in, free_from_denial
from ontovox.language.bind.naming import Naming
from ontovox.language.bind.statement import Context, Statement
from ontovox.language.phrases import phrase_at
from ontovox.language.terms import ONLY, TROUBLE, Signature
from ontovox.language.utterance import ASKED, DENIABLE, PLURAL, SUGGESTED, Clause, Group, Phrase
from ontovox.language.weigh import Policy
from ontovox.linking import Ruling
from ontovox.meaning import Answer, Move, Request

_NEAR_BELOW = 2
_NOT_MUCH = frozenset({"understating", "extent"})


class FindingBinder:
    def __init__(self, context: Context) -> None:
        self._context, self._model, self._topic = context, context.model, context.topic
        self._is_a = context.model.ontology.is_a
        self._terms = context.senses.composer
        self._naming = Naming(context)
        self.statements: list[Statement] = []
        self.topic_denied = False
        """Set once the reply has answered no, after which a bare "swelling" is no longer the one asked about."""
        self.unsettling = False
        """Whether the reply speaks of the thing asked about in a way that puts a bare yes or no in doubt."""

    def bind(self, clause: Clause) -> None:
        if self._model.open_questions and is_beside_the_complaint(self._context, clause):
            return
        free_from_denial(clause, self._context.phrases)
        descriptions = descriptions_in(clause.groups, self._context.senses)
        for said in descriptions:
            if said.group.head:
                self._bind_headed(said, said.group.head, clause)
        for said in descriptions:
            if not said.group.head:
                self._bind_headless(said, clause)
        first = clause.groups[0]
        if first.value and not clause.subject and clause.opener in ("", "comma"):
            self._unsettle(bool(first.head and first.link == "in") or (first.skipped and first.stands_in))
        for said in descriptions:
            if said.qualities:
                self._bind_rulings(said, clause)
                if any(map(self._terms.words.__contains__, said.qualities - said.used)):
                    clause.put_in_doubt(Doubt.SKIPPED)

    def name(self, clause: Clause) -> list[str]:
        """The concepts in a clause that asserts nothing of them."""
        count = len(self.statements)
        if clause.groups:
            self.bind(clause)
        return self.withdraw(count)

    def withdraw(self, count: int) -> list[str]:
        """Takes back all but the first statements, and gives their concepts."""
        named = [statement.about for statement in self.statements[count:]]
        del self.statements[count:]
        return named

    def _unsettle(self, does: bool) -> None:
        self.unsettling |= does and not self.topic_denied

    def _bind_headed(self, said: Description, head: Phrase, clause: Clause) -> None:
        concepts, topic = self._context.senses.concepts_of(head), self._topic
        if said.group.determiner == "other" and not said.value:
            return
        if SUGGESTED in head.classes:
            if said.value or (said.value is False and (concepts[0] == topic or DENIABLE in head.classes)):
                self._add(concepts[0], said.value, said, clause, said.doubt).doubt(Doubt.INFERRED)
        elif head.kind == SHARED:
            self._state(self._naming.moved(concepts[0], said), said, clause)
        else:
            asked = list(filter(partial(self._is_a, topic), concepts)) if topic and concepts[1:] else []
            self._bind_named(asked[:1] or concepts, said, head, clause)

    def _bind_named(self, concepts: list[str], said: Description, head: Phrase, clause: Clause) -> None:
        topic = self._topic
        if said.group.normal:
            said.doubt = Doubt.INFERRED
        if said.places and self._is_elsewhere(said):
            self._unsettle(bool(topic and self._is_a(topic, concepts[0])))
        elif (topic or said.places or said.qualities or said.borrowed) and (found := self._in_full(concepts, said)):
            if head.kind == "akin" and not self._is_as_asked(found[0].concept, said):
                said.infer()
            self._state(found, said, clause)
        elif len(concepts) == 1 and head.kind != "akin":
            self._bind_bare(concepts[0], said, head, clause)
        elif said.value or concepts[0] == topic:
            self._add(concepts[0], said.value, said, clause, Doubt.INFERRED).rivals = (*concepts,) if said.value else ()

    def _is_as_asked(self, concept: str, said: Description) -> bool:
        """Whether it is the question's concept, or a kind of it in the question's own place."""
        if not (topic := self._topic) or concept == topic:
            return concept == topic
        return self._is_a(concept, topic) and said.places <= self._terms.own(topic)

    def _in_full(self, concepts: list[str], said: Description) -> list[Signature]:
        """The longer names that a head is part of, with what is said beside it or else with the question's place."""
        concept, group, topic = concepts[0], said.group, self._topic
        composes = len(concepts) == 1 and (said.places or said.qualities or said.borrowed)
        found = self._naming.composed(concept, said) if composes else []
        if not topic or (found and not found[0].loose):
            return found
        filled_in = self._naming.elliptical(concept, said)
        if not (filled_in and said.value):
            return filled_in or found
        has_rival = self._reaches_beyond(topic, concept)
        if said.of_another or (has_rival and (self.topic_denied or (group.joint, group.determiner) == ("and", "a"))):
            self.unsettling |= self.topic_denied or said.of_another
            return found
        return filled_in

    def _bind_bare(self, concept: str, said: Description, head: Phrase, clause: Clause) -> None:
        """A denial with no place of its own is about the question, if that has the word: "no pain"."""
        topic = self._topic
        # Its parts matter only beside other parts, of the reply or of the question.
        own = self._terms.own(concept) if topic or said.qualities or said.places else NO_PARTS
        is_placeless = said.value is False and not said.places and said.group.determiner != "wide"
        if is_placeless and topic and topic != concept and not own & self._terms.places and self._is_general(concept):
            if ASKED in head.classes or self._is_a(topic, concept):
                self._state([Signature(own | said.qualities & {TROUBLE}, topic)], said, clause)
                return
            if PLURAL not in head.classes and len(self._widest_below(concept)) > 1:
                said.doubt = Doubt.PARTIAL
        if said.value is False and head.kind == "kind_of":
            said.doubt = Doubt.PARTIAL
        elif is_placeless and PLURAL not in head.classes and self._is_in_several_places(concept):
            # "No swellings" denies them everywhere, but "no swelling" may have only the usual place in mind.
            said.doubt = Doubt.PARTIAL
        self._state([Signature(own, concept)], said, clause)

    def _is_general(self, concept: str) -> bool:
        """Whether its denial would reach more than the question, or else nothing at all."""
        model, topic = self._model, self._topic or ""
        below = model.items_below(concept)
        if self._is_a(concept, topic) or (len(below) == 1 and model.items_at(concept)):
            return False
        return not below or self._reaches_beyond(topic, concept)

    def _reaches_beyond(self, topic: str, concept: str) -> bool:
        return any(not self._is_a(self._model.key(item), topic) for item in self._model.items_below(concept))

    def _widest_below(self, concept: str) -> list[str]:
        model = self._model
        below = [name for name, distance in model.items_below(concept).items() if distance]
        return [name for name in below if not any(above in below for above in model.items_above(model.key(name))[1:])]

    def _is_in_several_places(self, concept: str) -> bool:
        model = self._model
        if len(below := model.items_below(concept)) < 2:
            return False
        kinds = [model.concept_of[item] for item, distance in below.items() if distance == 1]
        return len(kinds) > 1 and sum(model.differs_by_place(concept, kind) for kind in kinds) > 1

    def _is_elsewhere(self, said: Description) -> bool:
        """Whether it is in a place that is none of the plan's business. With places of both kinds, it may be."""
        foreign = said.places & self._terms.foreign_places
        if foreign and foreign != said.places:
            said.doubt, said.places = Doubt.INFERRED, said.places - foreign
            return False
        return bool(foreign) and not said.nearby

    def _bind_headless(self, said: Description, clause: Clause) -> None:
        group = said.group
        if group.normal and said.value is not None:
            said.value, said.qualities = not said.value, frozenset({TROUBLE})
        if _says_nothing(said, clause):
            return
        host = self._host(group)
        if self._is_elsewhere(said):
            self._unsettle(host == self._topic)
            return
        if group.stands_in and host in self._terms.features and said.value and not said.places:
            return
        found = self._naming.standing_alone(said) if said.qualities else []
        if earlier := self._of_the_record(said, clause, found):
            found = earlier
        elif host:
            found = self._of_host(host, said, found)
            if found and said.value and self._falls_short(host, found[0].concept, said):
                return
        if found and group.normal and len(self._model.items_below(found[0].concept)) > 1:
            said.infer()
        self._state(found or (self._about_host(host, said, clause) if host else []), said, clause)

    def _falls_short(self, host: str, concept: str, said: Description) -> bool:
        """Of severe pain, "not severe, nightly" and "just nightly" do not say that it is severe nightly pain."""
        if concept == host or not self._is_a(concept, host):
            return False
        unsaid = self._terms.inherited(host) - self._terms.places - said.qualities
        groups = (group for each in self._context.clauses for group in each.groups)
        if any(group.value is False and not unsaid.isdisjoint(group.qualities) for group in groups):
            return True
        is_offered = self._context.expectation.move is Move.CLARIFY and host == self._topic
        is_lesser = ONLY in said.qualities and not said.places and "yes" not in self._context.kinds
        return is_offered and is_lesser

    def _of_the_record(self, said: Description, clause: Clause, found: list[Signature]) -> list[Signature]:
        """Where no one finding is in question, "it's dry" and "one in the ankle" may be of one that is present."""
        expectation, model = self._context.expectation, self._model
        if self.statements or not (expectation.several or expectation.move is Move.REVIEW):
            return []
        points_back = clause.subject in ("it", "there") or clause.negative
        is_described = bool(said.qualities) and not (found or said.places) and points_back
        if not (is_described or (said.group.stands_in and said.places and said.value)):
            return []
        name = self._naming.hosted if is_described else self._naming.moved
        present = (concept for item, concept in model.concept_of.items() if expectation.answered.get(item))
        names = {each.concept: each for host in present for each in name(host, said) if model.items_at(each.concept)}
        if len(names) != 1:
            return []
        said.infer()
        return list(names.values())

    def _of_host(self, host: str, said: Description, found: list[Signature]) -> list[Signature]:
        """ "One in the ankle" and "it's dry" are said of something under discussion."""
        group, naming, topic = said.group, self._naming, self._topic or host
        if group.stands_in and not (said.value and found):
            if not (moved := naming.moved(host, said) or naming.moved(topic, said)):
                said.infer()
            found = moved or found
        # "My skin" repeats a part of "skin rash", and does not say that there is one.
        only_repeats = group.determiner == "the" and said.qualities <= self._terms.inherited(host)
        if (
            said.qualities - {TROUBLE}
            and not (only_repeats and group.value)
            and (not found or found[0].loose or group.stands_in)
        ):
            hosted = naming.hosted(host, said) or naming.hosted(topic, said)
            if hosted and group.places and not group.link:
                said.infer()
            found = hosted or found
        return found

    def _about_host(self, host: str, said: Description, clause: Clause) -> list[Signature]:
        """A description that names nothing: "no trouble with the wrist", or only "in the ankle"."""
        terms, is_topic = self._terms, host == self._topic
        if TROUBLE in said.qualities and not said.value and not said.group.stands_in:
            if not (is_topic and said.places <= terms.enclosing(terms.inherited(host) & terms.places)):
                return []
            said.doubt = Doubt.INFERRED
            return [Signature(said.qualities | said.places, host)]
        context = self._context
        objects = (context.utterance.corrections or context.kinds[0] in ("no", "nope")) and "yes" not in context.kinds
        if is_topic and context.expectation.several and objects:
            # "Sorry, the left wrist" puts right what went before, and picks nothing from a list.
            return []
        return self._where(host, said) if _answers_where(said, clause) else []

    def _where(self, host: str, said: Description) -> list[Signature]:
        found, affirms_topic = self._naming.moved(host, said), host == self._topic and bool(said.value)
        if not found:
            self._unsettle(affirms_topic)
        elif found[0].concept != host:
            self._unsettle(affirms_topic and said.group.joint != "and")
            if self._model.items_above(host):
                said.infer()
        elif said.value and any(statement.about == host for statement in self.statements):
            return []
        elif said.value is not None:
            said.infer()
        return found

    def _host(self, group: Group) -> str | None:
        """What a description with no head describes: the last thing affirmed or denied, or else the question's."""
        before = [s for s in self.statements if s.at < group.at and s.about not in self._terms.features]
        after = [s for s in self.statements if s.at == group.at + 2 and group.value is False]
        return (after or before)[-1].about if after or before else self._topic

    def _state(self, found: list[Signature], said: Description, clause: Clause) -> None:
        details, terms = said.qualities | said.places, self._terms
        if len(found) > 1 and len({name.parts & said.places for name in found if name.parts & said.places}) > 1:
            said.infer()
        for parts, concept, loose, narrow in found:
            if self._topic and said.value is False and self._is_far_above(self._topic, concept):
                concept = self._topic
            said.used |= parts
            statement = self._add(concept, said.value, said, clause, said.doubt)
            unused = details and details - parts - terms.inherited(concept) - terms.widening - {ONLY, TROUBLE}
            if loose:
                statement.doubt(Doubt.INFERRED)
            elif said.value is False and (narrow or unused):
                statement.doubt(Doubt.PARTIAL).is_narrowed = bool(unused) and not unused.isdisjoint(
                    said.group.describing
                )

    def _is_far_above(self, topic: str, concept: str) -> bool:
        """After a no to earache, "no problems with my ears" does not deny all that an ontology files under the ear."""
        has_said_no = self._context.clauses[0].answer is Answer.NO
        is_above = has_said_no and self._is_a(topic, concept)
        return is_above and max(self._model.items_below(concept).values(), default=0) > _NEAR_BELOW

    def _add(self, concept: str, value: bool | None, said: Description, clause: Clause, doubt: str) -> Statement:
        statement = Statement(concept, value, said.group.at, clause, Policy.FINDING)
        statement.groups = said.groups
        if doubt:
            statement.doubt(doubt)
        if value is False and phrase_at(self._context.phrases, said.group.at + 1).classes >= _NOT_MUCH:
            # "I don't cough much".
            statement.doubt(Doubt.PARTIAL).is_narrowed = True
        self.statements.append(statement)
        return statement

    def _bind_rulings(self, said: Description, clause: Clause) -> None:
        """Qualities that settle an item by themselves: a feature of a finding, or the opposite of one."""
        model, denied = self._model, said.value is False
        own = next((statement for statement in self.statements if statement.at == said.group.at), None)
        host = own.about if own else self._host(said.group)
        for ruling in self._rulings(said) if said.value is not None else ():
            concept, is_feature = model.concept_of[ruling.item], bool(model.items[ruling.item].of)
            if not self._is_ruled(ruling, said, host, own is not None) or (denied and (own or not ruling.reversible)):
                continue
            if self.topic_denied and not ruling.value and model.key(model.items[ruling.item].of) == self._topic:
                # The "both" of "no, they are both dry" describes nothing that is there.
                continue
            statement = self._add(concept, ruling.value != denied, said, clause, said.doubt)
            if denied or not (is_feature or concept == self._topic):
                statement.doubt(Doubt.INFERRED)
            if own and self._topic not in (concept, own.about):
                statement.doubt(*own.doubts)

    def _rulings(self, said: Description) -> list[Ruling]:
        model, features = self._model, self._terms.features
        described = [name.concept for name in self._terms.matching(said.qualities | said.places)]
        rulings = [Ruling(features[c], True, True) for c in (*described, *said.qualities) if c in features]
        rulings += [ruling for quality in said.qualities for ruling in model.rulings.get(quality, ())]
        return [ruling for ruling in rulings if ruling.item in model.concept_of]

    def _is_ruled(self, ruling: Ruling, said: Description, host: str | None, is_named: bool) -> bool:
        """Whether a quality is said of the thing whose item it would settle."""
        model, is_a = self._model, self._is_a
        item, concept = model.items[ruling.item], model.concept_of[ruling.item]
        asked = concept == self._topic
        if item.of:
            whole = model.concept_of[item.of]
            is_of_it = bool(host and (is_a(host, whole) or (asked and (host == concept or is_a(whole, host)))))
            return is_of_it and (asked or ruling.reversible)
        is_of_it = host is not None and self._contradicts(host, concept, said)
        if not is_named and said.places and said.places <= self._terms.own(concept):
            return True
        if ruling.reversible and not (is_named or said.places) and self._was_said_back(ruling.item):
            return True
        return is_of_it and (asked or ruling.reversible)

    def _contradicts(self, host: str, concept: str, said: Description) -> bool:
        """Whether the opposite of a concept is said of it, or of its kin. Any kind of it is then in doubt."""
        if said.value and host != concept and self._is_a(host, concept):
            for statement in self.statements:
                if statement.about == host:
                    statement.doubt(Doubt.CONFLICT)
            return True
        parents = self._model.ontology.parents(concept) if concept == self._topic else ()
        return self._is_a(concept, host) or any(self._is_a(host, parent) for parent in parents)

    def _was_said_back(self, item: str) -> bool:
        expectation = self._context.expectation
        if expectation.move is Move.REVIEW:
            return item in expectation.answered
        return any(claim.about == self._model.key(item) for claim in expectation.echoed)


def _says_nothing(said: Description, clause: Clause) -> bool:
    """ "Let me find one" has not found it."""
    group = said.group
    if group.normal and clause.opener == "but" and not said.places:
        # "Otherwise fine".
        return True
    if group.determiner == "other" or (group.stands_in and clause.request is Request.WAIT):
        return True
    return not (said.qualities or said.places or group.stands_in)


def _answers_where(said: Description, clause: Clause) -> bool:
    group = said.group
    if not group.only_locates or group.skipped or said.nearby:
        return False
    leads = group is clause.groups[0] and (group.link == "in" or all(other.only_locates for other in clause.groups))
    return leads or group.value is not True or group.joint == "and"
