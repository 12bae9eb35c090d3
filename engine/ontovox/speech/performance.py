"""Finished dialogues, read aloud in two voices."""

from collections.abc import Iterable

import numpy as np

from ontovox.api import Dialogue
from ontovox.speech.audio import Audio, silence
from ontovox.speech.synthesis import default_voice, speak, voices

_GAP_SECONDS = 0.4
_SILENT_REPLY_SECONDS = 2


def perform(dialogues: Iterable[Dialogue]) -> Audio:
    system = default_voice()
    user = next((voice for voice in voices() if voice != system), system)
    parts = [silence(0)]
    for dialogue in dialogues:
        cuts = [exchange.heard for exchange in dialogue.log[1:]]
        for exchange, cut in zip(dialogue.log, [*cuts, None], strict=True):
            if (reply := exchange.reply) is not None:
                text = reply if isinstance(reply, str) else reply[0][0] if reply else ""
                parts += [speak(text, user) if text.strip() else silence(_SILENT_REPLY_SECONDS), silence(_GAP_SECONDS)]
            parts += [speak(exchange.say[:cut], system), silence(_GAP_SECONDS if cut is None else 0)]
    return np.concatenate(parts)
