"""Audio replies. The speech libraries and the recogniser are loaded by the first one."""

from functools import cached_property
from typing import TYPE_CHECKING

from anyio import CapacityLimiter, to_thread

from ontovox.api.dialogue import Exchange
from ontovox.errors import OntovoxError, unknown
from ontovox.server.service import Service
from ontovox.store.dialogues import StoredTurn

if TYPE_CHECKING:
    from ontovox.speech import Recogniser

DEFAULT_RECOGNISER = "neural"


class Hearing:
    def __init__(self, service: Service, recogniser: str, model: str | None) -> None:
        if recogniser != DEFAULT_RECOGNISER:
            from ontovox.speech import RECOGNISERS

            if recogniser not in RECOGNISERS:
                raise OntovoxError(unknown("recogniser", recogniser, RECOGNISERS))
        self._service = service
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
        return await to_thread.run_sync(self._reply, id, recording, heard, turn, key, limiter=self._one_at_a_time)

    def _reply(self, id: str, recording: bytes, heard: int | None, turn: int | None, key: str | None) -> StoredTurn:
        from ontovox.speech import read_audio

        with self._service.live(id) as dialogue:
            grammar, number = dialogue.grammar_tree, len(dialogue.log) - 1
        # A repeat cannot be recognised again and compared, since the grammar has moved on.
        if earlier := self._service.answered(id, turn, key):
            return earlier
        audio = read_audio(recording)
        hypotheses = [(text, round(score, 4)) for text, score in self._recogniser.recognise(audio, grammar)]
        return self._service.take(id, Exchange(hypotheses, heard, ""), number, key)
