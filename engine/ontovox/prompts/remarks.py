"""Words what is said before the question."""

from ontovox.catalogue import say, table
from ontovox.dialogue.games import Amend, Review
from ontovox.dialogue.state import Act, Remark, State
from ontovox.linking import DomainModel
from ontovox.plan.conditions import Scope
from ontovox.plan.members import RELATION
from ontovox.plan.model import Action
from ontovox.prompts.answers import Answers
from ontovox.prompts.estimates import Estimates
from ontovox.prompts.explanations import Explanations
from ontovox.prompts.member_phrasing import one_of, relation_name
from ontovox.prompts.phrasing import Phrasing, sentence
from ontovox.prompts.read_back import summary

_PLAIN = {Act[name.upper()]: text for name, text in table("remarks.plain").items()}


class Remarks:
    def __init__(self, model: DomainModel, phrasing: Phrasing, explanations: Explanations) -> None:
        self._model, self._phrasing, self._explanations = model, phrasing, explanations

    def text(self, remark: Remark, state: State, items: tuple[str, ...]) -> str:
        act, about, scope = remark
        phrasing = self._phrasing
        if act in _PLAIN:
            return _PLAIN[act].format(about=about, **phrasing.person)
        match act:
            case Act.ADVICE:
                action = self._model.plan.tasks[about]
                assert isinstance(action, Action)
                return (said := self.advice(action, scope or {})) and sentence(said)
            case Act.OUT_OF_RANGE if phrasing.is_nameless(about):
                return sentence(say("scales.out_of_range", allowed=phrasing.allowed(self._model.items[about])))
            case Act.OUT_OF_RANGE:
                key = "remarks.detail_out_of_range" if about not in self._model.items else "remarks.out_of_range"
                allowed = phrasing.allowed(self._model.all_items[about])
                return sentence(phrasing.say(key, name=phrasing.bare(about), allowed=allowed))
            case Act.GREETING:
                return self._model.plan.greeting
            case Act.QUERY:
                return sentence(about)
            case Act.NO_ROOM:
                return say("remarks.no_room", relation=relation_name(about))
            case Act.COUNTED_AS_ONE:
                return say("remarks.counted_as_one", relation=relation_name(about))
            case Act.NAME_THE_MEMBER:
                relation = relation_name((scope or {}).get(RELATION) or "")
                key = "remarks.name_the_relative" if relation else "remarks.name_the_member"
                return say(key, kind=one_of(self._model.items[about]), relation=relation)
            case Act.GAVE_UP:
                return say("remarks.gave_up_on", name=phrasing.title(about)) if about else say("remarks.gave_up")
        return self._help(remark, state, items)

    def advice(self, action: Action, scope: Scope) -> str:
        if action.look_up:
            return Answers(self._model, self._phrasing).tell(action, scope)
        return self._phrasing.filled(action.say, scope)

    def _help(self, remark: Remark, state: State, items: tuple[str, ...]) -> str:
        explanations, facts = self._explanations, state.record.facts
        match remark.act:
            case Act.HINT | Act.OPTIONS | Act.EXPLAIN if state.listed:
                return say("options.rows")
            case Act.HINT:
                return say("options.hint", options=explanations.options(state.game))
            case Act.OPTIONS:
                return say("options.offer", options=explanations.options(state.game))
            case Act.EXPLAIN:
                return explanations.meaning(state.game)
            case Act.DEFINE:
                return explanations.definition(remark.about)
            case Act.RISK:
                return Estimates(self._model, self._phrasing).when_asked(state)
            case Act.WHY:
                return say("explain.why_review") if isinstance(state.game, Review | Amend) else explanations.why(items)
        assert remark.act is Act.SUMMARY, remark.act
        phrasing = self._phrasing.echoing(state.record.claims.values())
        return summary(self._model, phrasing, facts) if facts else say("remarks.empty_summary")
