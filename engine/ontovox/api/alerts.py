"""The alerts of a dialogue: those of the plan's actions and alarms, and those for answers that could not be had."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ontovox.catalogue import say
from ontovox.dialogue.games import Ask
from ontovox.dialogue.state import Response, State
from ontovox.linking import DomainModel
from ontovox.meaning import Severity
from ontovox.plan.enactment import Progress
from ontovox.prompts.phrasing import Phrasing, listed

MOST_QUOTED = 5
LAPSED = " " + say("alerts.lapsed")


class Alert(NamedTuple):
    name: str
    text: str
    confirmed: bool
    """False if it rests on something that was heard, and that the caller has not confirmed."""
    severity: str = Severity.URGENT.value


class Alerts:
    def __init__(self, model: DomainModel, phrasing: Phrasing) -> None:
        self._model, self._phrasing = model, phrasing
        self.raised: dict[str, Alert] = {}
        self._quoted: dict[str, list[str]] = {}
        self._standing: set[str] = set()
        self._before: State | None = None

    def of_actions(self, state: State, response: Response) -> None:
        """What is only pending raises one too, since the caller may hang up before confirming it."""
        unsettled = [alert for progress in response.unsettled for alert in self._due(progress, confirmed=False)]
        pending = self._due(state.if_confirmed, confirmed=False) if state.if_confirmed else []
        for alert in pending + unsettled:
            if alert.name not in self.raised or self.raised[alert.name].text.endswith(LAPSED):
                self.raised[alert.name] = alert
        holding = {alert.name: alert for alert in self._due(state.progress, confirmed=True)}
        self.raised |= holding
        for name in self._standing - holding.keys() if self._has_changed(state) else ():
            alert = self.raised.pop(name)
            self.raised[name] = alert._replace(text=alert.text + LAPSED)
        self._standing, self._before = {*holding, *(alert.name for alert in unsettled)}, state

    def _has_changed(self, state: State) -> bool:
        """Whether an answer was replaced or taken back, or a number's unit has been given."""
        before, facts = self._before, state.record.facts
        if not (self._standing and before) or len(before.past_rounds) != len(state.past_rounds):
            return False
        if isinstance(before.game, Ask) and before.game.held is not None and facts.get(before.game.item) is not None:
            return True
        return any(name not in facts or facts[name] != value for name, value in before.record.facts.items())

    def of_alarms(self, names: Iterable[str], words: str) -> None:
        for alarm in (self._model.plan.alarms[name] for name in names):
            self._raise(alarm.name, alarm.alert, alarm.severity, [words])

    def of_giving_up(self, items: Iterable[str], replies: Sequence[str]) -> None:
        """Someone must ask again what the dialogue could not."""
        for name in self._model.watched.intersection(path.partition(".")[0] for path in items):
            text = say("alerts.unanswered", name=self._phrasing.bare(name))
            self._raise(f"unanswered_{name}", text, Severity.URGENT, replies)

    def _raise(self, name: str, text: str, severity: Severity, replies: Iterable[str]) -> None:
        """The first words are always kept, with the latest."""
        said = list(dict.fromkeys([*self._quoted.get(name, ()), *filter(None, map(str.strip, replies))]))
        self._quoted[name] = said = said[:1] + said[1:][1 - MOST_QUOTED :]
        quoted = listed([f'"{words}"' for words in said])
        text = say("alerts.quoted", alert=text, words=quoted) if said else text
        self.raised[name] = Alert(name, text, True, severity.value)

    def _due(self, progress: Progress, confirmed: bool) -> list[Alert]:
        return [
            Alert(action.name, self._phrasing.filled(action.alert, progress.scope), confirmed, action.severity.value)
            for action in progress.actions
            if action.alert
        ]
