"""Words the question that ends a prompt."""

from ontovox.catalogue import say
from ontovox.dialogue.games import Amend, Ask, AskSeveral, Clarify, Confirm, Form, Identify, Pause, Review
from ontovox.dialogue.grouping import MOST_LISTED
from ontovox.dialogue.member_rules import roster_of
from ontovox.dialogue.state import MAX_LISTED, Act, Remark, Response, State
from ontovox.linking import DomainModel
from ontovox.meaning import Claim
from ontovox.plan.items import Item, ItemType
from ontovox.plan.members import RELATION, Roster
from ontovox.prompts.enquiry_phrasing import EnquiryPhrasing
from ontovox.prompts.member_phrasing import MemberPhrasing, relation_name, removal
from ontovox.prompts.phrasing import Phrasing, alternatives, listed
from ontovox.prompts.questionnaires import uncapitalised, with_stem
from ontovox.prompts.read_back import review

_EXAMPLES = 2
_MOST_CANDIDATES, _MOST_CHOICES = 5, 12
_TELLING_OPTIONS = frozenset({Act.HINT, Act.OPTIONS, Act.EXPLAIN})


class Questions:
    def __init__(self, model: DomainModel, phrasing: Phrasing, members: MemberPhrasing) -> None:
        self._model, self._phrasing, self._members = model, phrasing, members
        self._plain: dict[str, str] = {}

    def text(self, state: State, response: Response, follows: str = "") -> str:
        """`follows` is the item that has just been answered, if its question is still in the user's mind."""
        follows = "" if response.remarks else follows
        if isinstance(game := state.game, Ask):
            return self._with_options(game, state, response, follows)
        match game:
            case AskSeveral():
                return self._ask_several(game)
            case Confirm((claim,), False) if self._is_just_given(claim, state, follows):
                answer = self._phrasing.answer(claim.about, claim.value)
                return say("confirm.heard", heard=say("clause.answer", answer=answer))
            case Confirm(checked, False) if checked and all(self._phrasing.is_nameless(c.about) for c in checked):
                return self._confirm_answers(game, state)
            case Confirm():
                return self._confirm(game, state)
            case Clarify():
                return self._clarify(game, response)
            case Identify(told, base, _, _, member):
                item = self._model.items[told.collection]
                item = self._model.items[item.rest] if base[member].is_of_the_rest else item
                earlier = self._members.describe(item, [base[member]])
                return say("ask.same_person", earlier=earlier, relation=relation_name(base[member][RELATION]))
            case Pause():
                return say("ask.paused")
            case Review():
                claims = [*state.record.claims.values(), *state.deferred]
                return review(self._model, self._phrasing.echoing(claims), state)
        assert isinstance(game, Amend)
        if game.among[1:]:
            phrasing = self._phrasing.echoing(state.record.claims.values())
            return say("ask.amend_which", items=alternatives([phrasing.title(name) for name in game.among]))
        return say("ask.amend_if" if game.is_guess else "ask.amend")

    def plain(self, name: str) -> str:
        """An item's question, whatever has been said before."""
        questionnaire, usual = self._phrasing.questionnaire, self._usual(name)
        return questionnaire.question(name, usual) if name in questionnaire.parts else usual

    def _usual(self, name: str) -> str:
        item, phrasing = self._model.items[name], self._phrasing
        if item.question:
            return uncapitalised(item.question)
        if phrasing.noun(name).is_activity:
            return phrasing.say("ask.doing", activity=phrasing.bare(name))
        if item.type is ItemType.FINDING:
            return phrasing.say("ask.finding", thing=phrasing.indefinite(name, asking=True))
        if item.type is ItemType.MULTIPLE and name not in phrasing.questionnaire.parts:
            options = alternatives([phrasing.value(name, value) for value in item.values], most=_MOST_CHOICES)
            return phrasing.say("ask.several", options=options)
        if name in self._model.choices and (root := self._model.choices[name].root) and not item.label:
            return phrasing.say("ask.kind", name=phrasing.bare(root))
        has_one_unit = item.unit and not item.units
        return phrasing.say(
            "ask.value_in_unit" if has_one_unit else "ask.value", name=phrasing.bare(name), unit=item.unit
        )

    def _is_just_given(self, claim: Claim, state: State, follows: str) -> bool:
        is_asked = self._phrasing.is_nameless(claim.about) and self._model.name_of(claim.about) == follows
        return is_asked and not state.record.clashes(claim)

    def _with_options(self, game: Ask, state: State, response: Response, follows: str) -> str:
        follows = "" if follows == game.item else follows
        question = self._ask(game, state, response, follows)
        if game.held is not None or game.among or (response.remarks and _tells_options(response)):
            return question
        told = self._phrasing.questionnaire.told(self._model.item_at(game.item, game.path), follows)
        return f"{question} {told}" if told else question

    def _ask(self, game: Ask, state: State, response: Response, follows: str) -> str:
        item, phrasing = self._model.items[game.item], self._phrasing
        if game.item in self._model.collections:
            question = self._members.question(item, roster_of(state, game.item), game.path)
            stem = self._model.item_at(game.item, game.path).stem
            return uncapitalised(with_stem(stem, question) if stem else question)
        if game.held is not None:
            readings = alternatives([f"{game.held:g} {unit}" for unit in (item.unit, *item.units)])
            return phrasing.say("ask.unit", name=phrasing.bare(game.item), readings=readings)
        if game.among:
            return say("ask.which", options=alternatives([f'"{phrasing.value(game.item, v)}"' for v in game.among]))
        if state.listed:
            return say("ask.which", options=alternatives(state.listed, most=MAX_LISTED))
        if game.item in phrasing.questionnaire.parts:
            question = phrasing.questionnaire.question(game.item, self._usual(game.item), follows)
            question = phrasing.filled(question, state.progress.scope)
        else:
            question = self._in_context(game.item, state, response)
        # A question about the upper number of a pair asks for both already.
        if state.invited and (others := [phrasing.title(name) for name in state.invited if name != item.over]):
            return f"{question} {say('ask.invitation', others=listed(others))}"
        return question

    def _ask_several(self, game: AskSeveral) -> str:
        model, phrasing = self._model, self._phrasing
        if game.items[0] in model.details:
            return self._ask_details([model.details[name] for name in game.items])
        findings = [name for name in game.items if model.items[name].is_listable]
        values = [phrasing.bare(name) for name in game.items if name not in model.concept_of]
        things = alternatives([phrasing.indefinite(name) for name in findings[:MOST_LISTED]])
        if game.form is Form.VALUES:
            return phrasing.say("ask.values", names=listed(values))
        if game.form is Form.WHICH:
            return say("ask.which_of", things=things)
        if game.concept:
            return phrasing.say("ask.any_kind", name=phrasing.bare(game.concept), things=things)
        if game.form is Form.ANY:
            return phrasing.say("ask.any_of", things=things)
        if model.plan.invitation:
            return uncapitalised(model.plan.invitation)
        key = "ask.everything" if values and findings else "ask.all_findings" if findings else "ask.values"
        examples = alternatives([phrasing.indefinite(name) for name in findings[:_EXAMPLES]])
        return phrasing.say(key, names=listed(values[:MOST_LISTED]), things=examples)

    def _ask_details(self, details: list[Item]) -> str:
        phrasing, first = self._phrasing, details[0]
        names = [
            say("details.with_values", name=item.detail, values=alternatives(values, most=_MOST_CHOICES))
            if (values := [phrasing.value(item.name, value) for value in item.values])
            else item.detail
            for item in details
        ]
        key = "details.ask_several" if details[1:] else "details.ask_one"
        return say(key, names=listed(names), finding=phrasing.bare(first.detail_of))

    def _in_context(self, name: str, state: State, response: Response) -> str:
        model, phrasing = self._model, self._phrasing
        concept = model.concept_of.get(name)
        if concept and not model.items[name].question and response.accepted:
            latest = next(reversed(state.record.claims.values()), None)
            if latest and latest.value is True and latest.about in model.ontology.ancestors(concept):
                return say("ask.narrower", thing=phrasing.indefinite(name))
        if name not in self._plain:
            self._plain[name] = self.plain(name)
        return phrasing.filled(self._plain[name], state.progress.scope)

    def _clarify(self, game: Clarify, response: Response) -> str:
        if not (game.concept and len(game.candidates) > 1):
            names = [self._distinct(candidate, game.candidates) for candidate in game.candidates]
            return say("ask.which", options=alternatives(names, most=_MOST_CANDIDATES))
        if Remark(Act.EXPLAIN) in response.remarks:
            return ""
        phrasing = self._phrasing.echoing([Claim(game.concept, True, name=game.name)])
        return phrasing.say("ask.kind", name=phrasing.bare(game.concept))

    def _distinct(self, concept: str, rivals: tuple[str, ...]) -> str:
        """A candidate's name, with its parent's where two share a label."""
        name, parents = self._phrasing.indefinite(concept), self._model.ontology.parents(concept)
        shared = sum(self._phrasing.indefinite(rival) == name for rival in rivals) > 1
        return say("ask.kind_of", name=name, parent=self._phrasing.bare(parents[0])) if shared and parents else name

    def _confirm_answers(self, game: Confirm, state: State) -> str:
        """A questionnaire's question is quoted once, and so is an answer that several share."""
        phrasing, (first, *others) = self._phrasing, game.claims
        answer = phrasing.answer(first.about, first.value)
        if any(map(state.record.clashes, game.claims)):
            return say("scales.changes", changes="; ".join(self._changed_answer(each, state) for each in game.claims))
        if others and all(claim.value == first.value for claim in others):
            topics = listed([phrasing.title(claim.about) for claim in game.claims])
            return say("confirm.heard", heard=say("scales.alike", answer=answer, topics=topics))
        return self._confirm(game, state)

    def _changed_answer(self, claim: Claim, state: State) -> str:
        phrasing, old = self._phrasing, state.record.clashes(claim)
        topic, answer = phrasing.topic(claim.about), phrasing.answer(claim.about, claim.value)
        before = phrasing.answer(claim.about, old[0].value) if old else ""
        return say("scales.changed" if old else "scales.unchanged", topic=topic, before=before, answer=answer)

    def _confirm(self, game: Confirm, state: State) -> str:
        phrasing, claims = self._phrasing.echoing(game.claims), game.claims
        if rests := [c for c in claims if c.about in self._model.relatives and self._model.items[c.about].rest_of]:
            return say("confirm.heard", heard=self._with_the_rest(state, claims, rests[0]))
        match claims:
            case (*others, Claim(about, Roster() as roster)) if state.record.facts.get(about):
                return say("confirm.heard", heard=self._changes(state, about, roster, others))
        if self._model.plan.questions and (gist := EnquiryPhrasing(self._model, phrasing).question(claims)):
            return say("confirm.enquiry", heard=gist)
        if claims and state.record.awaits_pin:
            # What was taken for the caller's number may be their PIN, so it is not said back.
            return phrasing.say("confirm.caller", name=phrasing.bare(claims[0].about))
        held = {claim.about: claim.value for claim in state.held}
        heard = phrasing.clauses(((claim.about, claim.value) for claim in claims), held)
        if game.by_repeating:
            return say("confirm.repeat_several" if claims[1:] else "confirm.repeat_one", heard=heard)
        if clashing := {old.about: old for claim in claims for old in state.record.clashes(claim)}:
            before = phrasing.echoing(clashing.values()).clauses((old.about, old.value) for old in clashing.values())
            return say("confirm.change", before=before, heard=heard)
        return say("confirm.heard", heard=heard)

    def _with_the_rest(self, state: State, claims: tuple[Claim, ...], rest: Claim) -> str:
        """Somebody who moves to the rest of the family is not also said to be left out."""
        facts, parts = state.record.facts, []
        moved = {member.kin for member in (rest.value or Roster()).without(facts.get(rest.about) or [])}
        for claim in (*(each for each in claims if each is not rest), rest):
            before = facts.get(claim.about)
            if not (isinstance(claim.value, Roster) and before):
                parts.append(self._phrasing.echoing(claims).clause(claim.about, claim.value))
                continue
            gone = {member.kin for member in before.without(claim.value)}
            if claim is rest or claim.value.without(before) or not (gone and gone <= moved):
                parts.append(self._changes(state, claim.about, claim.value, []))
        return "; ".join(parts)

    def _changes(self, state: State, name: str, roster: Roster, others: list[Claim]) -> str:
        """Of a collection, only what would change is read out."""
        phrasing, members = self._phrasing.echoing(others), self._members
        item, before = self._model.items[name], state.record.facts[name] or []
        parts = [phrasing.clauses((claim.about, claim.value) for claim in others)]
        if not item.is_family and roster != before:
            parts.append(members.change(item, Roster(before), roster))
        elif added := [member for member in roster if member not in before]:
            parts += [phrasing.clause(name, Roster(added)), members.left_out(item, Roster(before), roster)]
        elif len(roster) < len(before):
            gone = [members.name(item, member) for member in before if member not in roster]
            parts.append(removal(gone or [say("member_changes.unnamed")]))
        elif roster == before:
            parts.append(say("confirm.no_more_known" if roster.unsure else "confirm.no_more"))
        else:
            parts.append(phrasing.clause(name, Roster(roster[-1:])))
        return "; ".join(filter(None, parts))


def _tells_options(response: Response) -> bool:
    return any(remark.act in _TELLING_OPTIONS for remark in response.remarks)
