"""Alerts that a plan's actions raise."""

from typing import NamedTuple

from ontovox.dialogue.phrasing import Phrasing
from ontovox.meaning import Severity
from ontovox.plan.enactment import Progress


class Alert(NamedTuple):
    name: str
    text: str
    confirmed: bool
    """False if it rests on something that was heard, and that the caller has not confirmed."""
    severity: str = Severity.URGENT.value


def alerts_in(progress: Progress, phrasing: Phrasing, confirmed: bool) -> list[Alert]:
    alerting = (action for action in progress.actions if action.alert)
    return [
        Alert(action.name, phrasing.filled(action.alert, progress.scope), confirmed, action.severity.value)
        for action in alerting
    ]
