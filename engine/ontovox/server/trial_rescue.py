"""A reply that a trial could not take gets its advice like any other, and raises no alert."""

from datetime import datetime

from ontovox.api.events import Reply
from ontovox.api.untaken import Urgency
from ontovox.server.rescue import Rescue
from ontovox.server.trial import is_trial


class RescueOutsideTrials(Rescue):
    def _write_alerts(self, id: str, urgency: Urgency | None, said: Reply, claimed: str | None, at: datetime) -> None:
        if not is_trial(id):
            super()._write_alerts(id, urgency, said, claimed, at)
