"""Speech in and out, offline. All audio is mono float32 at 16 kHz."""

from ontovox.errors import needs

with needs("speech"):
    from ontovox.speech.audio import RATE, Audio, read_audio, wav_bytes
    from ontovox.speech.noise import NOISES, degrade
    from ontovox.speech.recognisers import RECOGNISERS, load_recogniser
    from ontovox.speech.recognition import Recogniser
    from ontovox.speech.synthesis import accent, speak, voices

__all__ = [
    "NOISES",
    "RATE",
    "RECOGNISERS",
    "Audio",
    "Recogniser",
    "accent",
    "degrade",
    "load_recogniser",
    "read_audio",
    "speak",
    "voices",
    "wav_bytes",
]
