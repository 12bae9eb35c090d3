"""Puts the system's move into words. What to say has already been chosen."""

from collections.abc import Sequence
from operator import attrgetter
from textwrap import shorten
from typing import NamedTuple

from ontovox.catalogue import say
from ontovox.dialogue.games import Close, Confirm, Pause, Review
from ontovox.dialogue.state import Act, Response, State
from ontovox.linking import DomainModel
from ontovox.meaning import Severity, Unconfirmed, Unread
from ontovox.plan.alarms import Alarm
from ontovox.plan.enactment import Progress
from ontovox.plan.model import Action
from ontovox.prompts.enquiry_phrasing import EnquiryPhrasing
from ontovox.prompts.estimates import Estimates
from ontovox.prompts.explanations import Explanations
from ontovox.prompts.member_phrasing import MemberPhrasing
from ontovox.prompts.options import Options
from ontovox.prompts.phrasing import Phrasing, capitalised, listed, sentence
from ontovox.prompts.questions import Questions
from ontovox.prompts.remarks import Remarks

_ADVISING = (Act.ADVICE, Act.IF_RIGHT, Act.IF_UNIT)
_ABOUT_AND_VALUE = attrgetter("about", "value")
_MOST_EMERGENCIES = 2
_MOST_QUOTED, _LONGEST_QUOTE = 3, 100


class Prompt(NamedTuple):
    text: str
    echo_end: int
    """Where in the text the repeating back of what was heard ends; 0 if there is none."""
    question_start: int

    @classmethod
    def of(cls, text: str, state: State, echo_end: int = 0, question_start: int = 0) -> "Prompt":
        """A check repeats back all but its last sentence."""
        return cls(
            text, text.rfind(". ") + 1 if isinstance(state.game, (Confirm, Review)) else echo_end, question_start
        )


class Wording:
    def __init__(self, model: DomainModel) -> None:
        self._model = model
        self.phrasing = Phrasing(model, lambda item, members: self.members.describe(item, members))
        self.formal = Phrasing(model, self.phrasing.members, formal=True)
        self.members: MemberPhrasing = MemberPhrasing(model, self.phrasing)
        self.explanations = Explanations(model, self.phrasing)
        self.estimates = Estimates(model, self.phrasing)
        self.questions = Questions(model, self.phrasing, self.members)
        self.options = Options(model, self.phrasing)
        self.remarks = Remarks(model, self.phrasing, self.explanations)

    def prompt(
        self, state: State, response: Response, items: tuple[str, ...], unread: Sequence[Unread] = (), follows: str = ""
    ) -> Prompt:
        """An alarm's advice comes before all else. `follows` is the item whose question is still in mind."""
        prompt = self._prompt(state, response, items, unread, follows)
        if not (response.remarks and (alarms := self._alarms(response))):
            return prompt
        lead = " ".join(alarm.say for alarm in alarms) + " "
        if not isinstance(state.game, Close | Pause) and any(a.severity is Severity.EMERGENCY for a in alarms):
            lead += say("turn.after_emergency") + " "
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
        actions = (self._model.plan.tasks[remark.about] for remark in response.remarks if remark.act is Act.ADVICE)
        advising: list[Alarm | Action] = [
            *self._alarms(response),
            *(action for action in actions if isinstance(action, Action)),
        ]
        return next((each.name for each in advising if each.severity is Severity.EMERGENCY), None)

    def _prompt(
        self, state: State, response: Response, items: tuple[str, ...], unread: Sequence[Unread], follows: str
    ) -> Prompt:
        for claim in state.latest:
            if follows and self._model.name_of(claim.about) != follows:
                # The reply went on to something else.
                follows = ""
        echo = self._echo(state, response, follows) if state.echo else ""
        remarks: list[str] = []
        advice: list[str] = []
        for remark in response.remarks:
            if remark.act in _ADVISING:
                advice.append(self.remarks.text(remark, state, items))
            elif remark.act is not Act.ALARM and (text := self.remarks.text(remark, state, items)) not in remarks:
                remarks.append(text)
        if isinstance(state.game, Close):
            verdict = state.progress.verdict
            outcome = [self.explanations.outcome(verdict), *self._scores(state)] if verdict else []
            ending = [*outcome, *self.estimates.closing(state.progress), *advice]
            text = " ".join(filter(None, [echo, *remarks, *ending])) or say("turn.thanks")
            text = f"{text} {self.caveat(state, unread)}".rstrip()
            return Prompt(text, len(echo), len(text))
        missed = _missed(unread) if unread and response.understood else ""
        lead = " ".join(filter(None, [echo, *remarks, *advice, missed]))
        question = self.questions.text(state, response, follows)
        if lead:
            text = f"{lead} {capitalised(question)}".rstrip()
        else:
            text = say("turn.accepted", question=question) if response.accepted else capitalised(question)
        return Prompt.of(text, state, len(echo), len(text) - len(question))

    def _echo(self, state: State, response: Response, follows: str) -> str:
        if self._model.plan.questions:
            # On an enquiry line, the answer itself names what was heard.
            answered = any(remark.act is Act.ADVICE for remark in response.remarks)
            heard = "" if answered or state.listed else EnquiryPhrasing(self._model, self.phrasing).question(state.echo)
        elif state.record.awaits_pin:
            return ""
        elif (
            not state.echo[1:]
            and self.phrasing.is_nameless(follows)
            and self._model.name_of(state.echo[0].about) == follows
        ):
            heard = self.phrasing.answer(follows, state.echo[0].value)
        else:
            # Denials go last, or "no rash and a fever" would deny both.
            claims = sorted(state.echo, key=lambda claim: claim.value is False) if state.echo[1:] else state.echo
            held = dict(map(_ABOUT_AND_VALUE, state.held))
            heard = listed(self.phrasing.echoing(claims).detailed(map(_ABOUT_AND_VALUE, claims), held))
        return heard and say("turn.echo", heard=heard)

    def urgent(self, state: State, response: Response) -> str:
        """The advice that goes with an alert."""
        pressing = (r for r in response.remarks if r.act in _ADVISING)
        pressing = (r for r in pressing if r.act is not Act.ADVICE or r.about in self._model.alerting)
        said = [alarm.say for alarm in self._alarms(response)]
        return " ".join(said + [self.remarks.text(remark, state, ()) for remark in pressing])

    def caveat(self, state: State, unread: Sequence[Unread]) -> str:
        """What a conclusion leaves out, or should not lean on. An enquiry line concludes nothing."""
        parts = []
        if not state.disputed.isdisjoint(state.record.facts):
            parts.append(say("turn.disputed"))
        if unread and not self._model.plan.questions:
            for kind, key in ((Unread, "turn.unread"), (Unconfirmed, "turn.unconfirmed")):
                if quoted := _quoted(unread, kind):
                    parts.append(say(key, words=quoted))
            parts.append(say("turn.tell_someone"))
        return " ".join(parts)

    def advice(self, progress: Progress) -> list[str]:
        advised = (self.remarks.advice(action, progress.scope) for action in progress.actions)
        return [*filter(None, advised), *self.estimates.closing(progress)]

    def _scores(self, state: State) -> list[str]:
        """Derived numbers that the author gave a label, and no note, are told with the outcome."""
        items = self._model.items
        shown = (name for name, value in state.progress.derived.items() if not isinstance(value, bool | str))
        return [
            sentence(self.phrasing.clause(n, state.progress.derived[n]))
            for n in shown
            if items[n].label and not items[n].note
        ]


def _missed(unread: Sequence[Unread]) -> str:
    """Words that were not understood may name one of the very things that the read-back is about to deny."""
    quoted = _quoted(unread, Unread)
    return quoted and say("turn.missed", words=quoted)


def _quoted(unread: Sequence[Unread], kind: type[Unread]) -> str:
    said = (shorten(each.words, _LONGEST_QUOTE, placeholder="...") for each in unread if type(each) is kind)
    quoted = [f'"{words}"' for words in dict.fromkeys(said)]
    return listed(quoted, most=_MOST_QUOTED) if quoted else ""
