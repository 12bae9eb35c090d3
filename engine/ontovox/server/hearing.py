"""Audio replies. The speech libraries and the recogniser are loaded by the first one."""

from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING

from anyio import CapacityLimiter, to_thread

from ontovox.errors import OntovoxError, unknown
from ontovox.meaning import Hypothesis
from ontovox.server.rescue import Rescue
from ontovox.server.service import Service
from ontovox.store.dialogues import StoredTurn

if TYPE_CHECKING:
    from ontovox.grammar.tree import Grammar
    from ontovox.speech import Recogniser

DEFAULT_RECOGNISER = "neural"


class Hearing:
    def __init__(self, service: Service, rescue: Rescue, recogniser: str, model: str | None) -> None:
        if recogniser != DEFAULT_RECOGNISER:
            from ontovox.speech import RECOGNISERS

            if recogniser not in RECOGNISERS:
                raise OntovoxError(unknown("recogniser", recogniser, RECOGNISERS))
        self._service = service
        self._rescue = rescue
        self._choice = (recogniser, model)
        # A recogniser is not for two threads, and waiting recordings must not use up those of typed replies.
        self._one_at_a_time = CapacityLimiter(1)

    @cached_property
    def _recogniser(self) -> "Recogniser":
        from ontovox.speech import load_recogniser

        return load_recogniser(*self._choice)

    async def reply(
        self, id: str, recording: bytes, heard: int | None, turn: int | None, key: str | None
    ) -> StoredTurn:
        try:
            grammar, number, earlier = await to_thread.run_sync(self._standing, id, turn, key)
        except Exception as error:
            said = await self._recognise_regardless(id, recording)
            raise await self._rescue.refusal(error, id, turn, lambda _: (said, heard)) from error
        # A repeat cannot be recognised again and compared, since the grammar has moved on.
        return earlier or await self._rescue.take(id, await self._recognise(recording, grammar), heard, number, key)

    def _standing(self, id: str, turn: int | None, key: str | None) -> tuple["Grammar", int, StoredTurn | None]:
        with self._service.live(id) as dialogue:
            grammar, number = dialogue.grammar_tree, len(dialogue.log) - 1
        return grammar, number, self._service.answered(id, turn, key)

    async def _recognise(self, recording: bytes, grammar: "Grammar") -> list[Hypothesis]:
        def recognise() -> list[Hypothesis]:
            from ontovox.speech import read_audio

            return [*self._recogniser.recognise(read_audio(recording), grammar)]

        return await to_thread.run_sync(recognise, limiter=self._one_at_a_time)

    async def _recognise_regardless(self, id: str, recording: bytes) -> list[Hypothesis]:
        """With the dialogue's last known grammar, or else the opening one of a domain that raises alerts."""
        last = self._service.cache.last_seen(id)
        alerting = (domain.start() for domain in self._service.domains.values() if domain.model.raises_alerts)
        with suppress(OntovoxError):
            if dialogue := last.dialogue if last else next(alerting, None):
                return await self._recognise(recording, dialogue.grammar_tree)
        return []
