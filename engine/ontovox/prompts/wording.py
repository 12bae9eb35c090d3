"""Puts the system's move into words. What to say has already been chosen."""

from collections.abc import Sequence
from textwrap import shorten
from typing import NamedTuple

from ontovox.dialogue.games import Amend, Ask, Clarify, Close, Confirm, Identify, Pause, Review
from ontovox.dialogue.member_rules import roster_of
from ontovox.dialogue.state import MAX_LISTED, Act, Remark, Response, State
from ontovox.linking import DomainModel
from ontovox.meaning import Claim, Severity, Unread
from ontovox.plan.alarms import Alarm
from ontovox.plan.conditions import Scope
from ontovox.plan.enactment import Progress
from ontovox.plan.items import ItemType
from ontovox.plan.members import RELATION, Roster
from ontovox.plan.model import Action
from ontovox.prompts.answers import Answers
from ontovox.prompts.explanations import Explanations
from ontovox.prompts.member_phrasing import MemberPhrasing, counted_as_one, how_to_change
from ontovox.prompts.phrasing import Phrasing, capitalised, listed, sentence

_ADVISING = (Act.ADVICE, Act.IF_RIGHT, Act.IF_UNIT)
_MOST_EMERGENCIES = 2
_MOST_QUOTED, _LONGEST_QUOTE = 3, 100
_FIXED = {
    Act.NOT_UNDERSTOOD: "Sorry, I didn't understand that.",
    Act.NOT_HEARD: "Sorry, I didn't hear anything.",
    Act.NOT_TOLERATED: "Sorry, there was something in that which I can't take here.",
    Act.ABANDONED: "We are not getting any further, so I will stop here.",
    Act.STOPPED: "OK, stopping here.",
    Act.WITHDRAWN: "OK, I have left the record as it was.",
    Act.WENT_BACK: "OK, I have taken that back.",
    Act.AT_START: "There is nothing to go back to.",
    Act.RESTARTED: "OK, starting again.",
    Act.NOTHING_NEW: "OK, I have nothing to add from that.",
    Act.WRONG_PIN: "Sorry, that PIN does not match.",
    Act.LOCKED_OUT: "Sorry, that PIN does not match, and I cannot go on. Please contact us another way.",
    Act.IF_RIGHT: "In case I have understood you correctly:",
    Act.WAITING: "Take your time.",
    Act.PIN_MASKED: "I have left out what may be your PIN, as it is not needed here.",
}


class Prompt(NamedTuple):
    text: str
    echo_end: int
    """Where in the text the repeating back of what was heard ends; 0 if there is none."""
    question_start: int


class Wording:
    def __init__(self, model: DomainModel) -> None:
        self._model = model
        self.phrasing = Phrasing(model, lambda item, members: self.members.describe(item, members))
        self.members: MemberPhrasing = MemberPhrasing(model, self.phrasing)
        self.explanations = Explanations(model, self.phrasing)
        self._questions: dict[str, str] = {}

    def prompt(self, state: State, response: Response, items: tuple[str, ...], unread: Sequence[Unread] = ()) -> Prompt:
        """An alarm's advice comes before all else."""
        prompt = self._prompt(state, response, items, unread)
        if not (alarms := self._alarms(response)):
            return prompt
        lead = " ".join(alarm.say for alarm in alarms) + " "
        if not isinstance(state.game, Close | Pause) and any(a.severity is Severity.EMERGENCY for a in alarms):
            lead += "If that is not what is happening, we can go on. "
        return Prompt(
            lead + prompt.text, prompt.echo_end and len(lead) + prompt.echo_end, len(lead) + prompt.question_start
        )

    def _alarms(self, response: Response) -> list[Alarm]:
        """In the plan's order. Advice for many emergencies at once would bury what to do."""
        named = {remark.about for remark in response.remarks if remark.act is Act.ALARM}
        alarms = [alarm for name, alarm in self._model.plan.alarms.items() if name in named] if named else []
        emergencies = [alarm for alarm in alarms if alarm.severity is Severity.EMERGENCY]
        return emergencies[:_MOST_EMERGENCIES] + [alarm for alarm in alarms if alarm not in emergencies]

    def emergency(self, response: Response) -> str | None:
        """The name of the alarm, or of the action, whose advice is for an emergency."""
        if not response.remarks:
            return None
        actions = (self._model.plan.tasks[remark.about] for remark in response.remarks if remark.act is Act.ADVICE)
        advising: list[Alarm | Action] = [
            *self._alarms(response),
            *(action for action in actions if isinstance(action, Action)),
        ]
        return next((each.name for each in advising if each.severity is Severity.EMERGENCY), None)

    def _prompt(self, state: State, response: Response, items: tuple[str, ...], unread: Sequence[Unread]) -> Prompt:
        echo = ""
        # On an enquiry line, the answer itself names what was heard.
        answered = self._model.plan.questions and any(remark.act is Act.ADVICE for remark in response.remarks)
        if self._model.plan.questions:
            gist = "" if answered or state.listed else self.phrasing.question(state.echo)
            echo = gist and f"OK, {gist}."
        elif state.echo and not state.record.awaits_pin:
            # Denials go last, or "no rash and a fever" would deny both.
            claims = sorted(state.echo, key=lambda claim: claim.value is False)
            echo = f"OK, {listed([self.phrasing.brief(claim.about, claim.value) for claim in claims])}."
        remarks = list(
            dict.fromkeys(
                self._remark(remark, state, items)
                for remark in response.remarks
                if remark.act not in _ADVISING and remark.act is not Act.ALARM
            )
        )
        advice = [self._remark(remark, state, items) for remark in response.remarks if remark.act in _ADVISING]
        if isinstance(state.game, Close):
            verdict = state.progress.verdict
            ending = [self.explanations.outcome(verdict), *self._scores(state), *advice] if verdict else advice
            text = " ".join(filter(None, [echo, *remarks, *ending])) or "Thank you, that is everything."
            text = f"{text} {self.caveat(state, unread)}".rstrip()
            return Prompt(text, len(echo), len(text))
        lead = " ".join(filter(None, [echo, *remarks, *advice]))
        question = self._question(state, response)
        if lead:
            text = f"{lead} {capitalised(question)}".rstrip()
        else:
            text = f"OK, {question}" if response.accepted else capitalised(question)
        checking = isinstance(state.game, Confirm | Review)
        return Prompt(text, text.rfind(". ") + 1 if checking else len(echo), len(text) - len(question))

    def urgent(self, state: State, response: Response) -> str:
        """The advice that goes with an alert."""
        pressing = (r for r in response.remarks if r.act in _ADVISING)
        pressing = (r for r in pressing if r.act is not Act.ADVICE or r.about in self._model.alerting)
        said = [alarm.say for alarm in self._alarms(response)]
        return " ".join(said + [self._remark(remark, state, ()) for remark in pressing])

    def caveat(self, state: State, unread: Sequence[Unread]) -> str:
        """What a conclusion leaves out, or should not lean on. An enquiry line concludes nothing."""
        parts = []
        if not state.disputed.isdisjoint(state.record.facts):
            parts.append("This rests on answers that were said to be wrong, and were not put right.")
        if unread and not self._model.plan.questions:
            said = dict.fromkeys(shorten(words, _LONGEST_QUOTE, placeholder="...") for _, words in unread)
            quoted = listed([f'"{words}"' for words in said], most=_MOST_QUOTED)
            parts.append(f"This leaves out what I could not understand: {quoted}. If it matters, tell someone.")
        return " ".join(parts)

    def advice(self, progress: Progress) -> list[str]:
        return [said for action in progress.actions if (said := self._said(action, progress.scope))]

    def _said(self, action: Action, scope: Scope) -> str:
        if action.look_up:
            return Answers(self._model, self.phrasing).tell(action, scope)
        return self.phrasing.filled(action.say, scope)

    def _scores(self, state: State) -> list[str]:
        """Derived numbers that the author gave a label are told with the outcome."""
        shown = (name for name, value in state.progress.derived.items() if not isinstance(value, bool | str))
        return [
            sentence(self.phrasing.clause(n, state.progress.derived[n])) for n in shown if self._model.items[n].label
        ]

    def _question(self, state: State, response: Response) -> str:
        phrasing = self.phrasing
        match state.game:
            case Ask(item, path) if item in self._model.collections:
                return _uncapitalised(self.members.question(self._model.items[item], roster_of(state, item), path))
            case Identify(told, base, _, _, member):
                earlier = self.members.describe(self._model.items[told.collection], [base[member]])
                return f"earlier you said that {earlier}. Is this the same {base[member][RELATION].replace('_', '-')}?"
            case Confirm((*others, Claim(about, Roster() as roster))) if state.record.facts.get(about):
                return self._confirm_members(state, about, roster, others)
            case Ask(item, held=held) if held is not None:
                units = [self._model.items[item].unit, *self._model.items[item].units]
                readings = listed([f"{held:g} {unit}" for unit in units], "or")
                return f"is {self.phrasing.whose} {self.phrasing.bare(item)} {readings}?"
            case Ask() if state.listed:
                return f"do you mean {listed(state.listed, 'or', most=MAX_LISTED)}?"
            case Ask(item) if state.invited:
                return f"{self._ask(item, state, response)} {self._invitation(item, state.invited)}".rstrip()
            case Ask(item):
                return self._ask(item, state, response)
            case Clarify(candidates, concept) if concept and len(candidates) > 1:
                if Remark(Act.EXPLAIN) in response.remarks:
                    return ""
                return f"what type of {phrasing.bare(concept)} {phrasing.does} {phrasing.subject} have?"
            case Clarify(candidates):
                return f"do you mean {listed([self._distinct(c, candidates) for c in candidates], 'or', most=5)}?"
            case Confirm(claims) if self._model.plan.questions and (gist := self.phrasing.question(claims)):
                return f"I understood: {gist}. Is that right?"
            case Confirm((claim, *_)) if state.record.awaits_pin:
                # What was taken for the caller's number may be their PIN, so it is not said back.
                return f"to be sure, can you say {phrasing.whose} {phrasing.bare(claim.about)} again?"
            case Pause():
                return 'I will ask nothing more unless you say "carry on".'
            case Confirm(claims, by_repeating=True):
                heard = phrasing.clauses((claim.about, claim.value) for claim in claims)
                return f"I understood that {heard}. To be sure, please say {'those' if claims[1:] else 'that'} again."
            case Confirm(claims):
                clashing = {old.about: old.value for claim in claims for old in state.record.clashes(claim)}
                heard = phrasing.clauses((claim.about, claim.value) for claim in claims)
                if clashing:
                    before = phrasing.clauses(clashing.items())
                    return f"earlier I recorded that {before}, but now I understood that {heard}. Shall I change it?"
                return f"I understood that {heard}. Is that right?"
            case Review():
                return f"here is what I have: {phrasing.record(state.record.facts)}. Is that all correct?"
        assert isinstance(state.game, Amend)
        return "what should I change?"

    def _invitation(self, asked: str, invited: tuple[str, ...]) -> str:
        """A question about the upper number of a pair asks for both."""
        others = [self.phrasing.bare(name) for name in invited if name != self._model.items[asked].over]
        return f"You can also tell me about {listed(others)}." if others else ""

    def _confirm_members(self, state: State, name: str, roster: Roster, others: list[Claim]) -> str:
        """Only what would change is read out."""
        item, before = self._model.items[name], state.record.facts[name] or []
        parts = [self.phrasing.clauses((claim.about, claim.value) for claim in others)]
        if not item.is_family and roster != before:
            parts.append(self.members.change(item, Roster(before), roster))
        elif added := [member for member in roster if member not in before]:
            parts += [self.phrasing.clause(name, Roster(added)), self.members.left_out(item, Roster(before), roster)]
        elif len(roster) < len(before):
            gone = [self.members.name(item, member) for member in before if member not in roster]
            parts.append(f"{listed(gone) or 'one of them'} should be left out")
        elif roster == before:
            parts.append("you do not know of any more" if roster.unsure else "there are no more")
        else:
            parts.append(self.phrasing.clause(name, Roster(roster[-1:])))
        return f"I understood that {'; '.join(filter(None, parts))}. Is that right?"

    def _distinct(self, concept: str, rivals: tuple[str, ...]) -> str:
        """A candidate's name, with its parent's where two share a label."""
        name, parents = self.phrasing.indefinite(concept), self._model.ontology.parents(concept)
        shared = sum(self.phrasing.indefinite(rival) == name for rival in rivals) > 1
        return f"{name} as a kind of {self.phrasing.bare(parents[0])}" if shared and parents else name

    def _ask(self, name: str, state: State, response: Response) -> str:
        model, phrasing = self._model, self.phrasing
        concept = model.concept_of.get(name)
        if concept and not model.items[name].question and response.accepted:
            latest = next(reversed(state.record.claims.values()), None)
            if latest and latest.value is True and latest.about in model.ontology.ancestors(concept):
                return f"and is it {phrasing.indefinite(name)}?"
        if name not in self._questions:
            self._questions[name] = self.plain_question(name)
        return phrasing.filled(self._questions[name], state.progress.scope)

    def plain_question(self, name: str) -> str:
        item, phrasing = self._model.items[name], self.phrasing
        if item.question:
            return _uncapitalised(item.question)
        if item.type is ItemType.FINDING:
            return f"{phrasing.does} {phrasing.subject} have {phrasing.indefinite(name, 'any')}?"
        if item.type is ItemType.MULTIPLE:
            options = listed([phrasing.value(name, value) for value in item.values], "or", most=12)
            return f"which of these apply to {phrasing.subject}: {options}?"
        if name in self._model.choices and (root := self._model.choices[name].root) and not item.label:
            return f"what type of {phrasing.bare(root)} {phrasing.does} {phrasing.subject} have?"
        unit = f", in {item.unit}" if item.unit and not item.units else ""
        return f"what is {phrasing.whose} {phrasing.bare(name)}{unit}?"

    def _remark(self, remark: Remark, state: State, items: tuple[str, ...]) -> str:
        act, about, scope = remark
        explanations, phrasing = self.explanations, self.phrasing
        match act:
            case Act.HINT | Act.OPTIONS | Act.EXPLAIN if state.listed:
                return 'You can say a name, its place in this list, or "none of those".'
            case Act.ADVICE:
                action = self._model.plan.tasks[about]
                assert isinstance(action, Action)
                return (said := self._said(action, scope or {})) and sentence(said)
            case Act.OUT_OF_RANGE:
                whose = "the" if "." in about else phrasing.whose
                allowed = phrasing.allowed(self._model.all_items[about])
                return sentence(f"sorry, {whose} {phrasing.bare(about)} must be {allowed}")
            case Act.GREETING:
                return self._model.plan.greeting
            case Act.LEFT_OUT:
                return f'I have left out "{about}", as only close blood relatives count.'
            case Act.NO_ROOM:
                return f"That would be one birth {about.replace('_', '-')} too many, so I have not recorded it."
            case Act.IF_UNIT:
                return f"If that is {about}:"
            case Act.UNKNOWN_NAME:
                return f'I do not know "{about}".'
            case Act.COUNTED_AS_ONE:
                return sentence(counted_as_one(about))
            case Act.NAME_THE_MEMBER:
                return sentence(how_to_change(self._model.items[about], (scope or {}).get(RELATION) or ""))
            case Act.QUERY:
                return sentence(about)
            case Act.NOT_ASSERTED:
                return f"I have recorded nothing from that, as it does not say what {phrasing.subject} {phrasing.has}."
            case Act.GAVE_UP:
                return f"I will leave {phrasing.bare(about)} as not known." if about else "Let's leave that."
            case Act.HINT:
                return f"Let's keep it simple: say only {explanations.options(state.game)}."
            case Act.OPTIONS:
                return f"You can say {explanations.options(state.game)}."
            case Act.EXPLAIN:
                return explanations.meaning(state.game)
            case Act.DEFINE:
                return explanations.definition(about)
            case Act.WHY:
                return (
                    "I want to be sure that I have it right."
                    if isinstance(state.game, Review | Amend)
                    else explanations.why(items)
                )
            case Act.SUMMARY:
                facts = state.record.facts
                return f"So far I have: {phrasing.record(facts)}." if facts else "I have nothing so far."
        return _FIXED[act]


def _uncapitalised(question: str) -> str:
    first = question.split()[0]
    return question[0].lower() + question[1:] if first[1:].islower() and "'" not in first else question
