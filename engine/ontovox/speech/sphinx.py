"""The baseline recogniser, pocketsphinx, whose model comes in its package.

A turn's grammar is too large for its finite-state search. It searches with trigrams drawn from the grammar instead,
and only hypotheses that the grammar accepts are kept.
"""

from functools import cache, lru_cache
from io import StringIO
from itertools import islice
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory

from pocketsphinx import Decoder, get_model_path
from pocketsphinx.lm import ArpaBoLM
from rapidfuzz.distance import Levenshtein

from ontovox.errors import OntovoxError, Place
from ontovox.grammar.automaton import Automaton
from ontovox.grammar.sampler import samples
from ontovox.grammar.tree import Grammar
from ontovox.speech.activity import speech_in
from ontovox.speech.audio import Audio, pcm
from ontovox.speech.lexicon import speakable
from ontovox.speech.recognition import UNSURE

_SAMPLES = 3000
_SEARCHED = 60
_AGREEMENT = 0.75
"""Pocketsphinx's own scores say little, so confidence is how far two searches, held and free, hear the same sounds."""
_LEAST_AGREEMENT = 0.5
_RANK_DECAY = 0.2


class SphinxRecogniser:
    def __init__(self, model: str | PathLike[str] | None = None) -> None:
        self._settings = {"hmm": str(model or get_model_path("en-us/en-us")), "loglevel": "FATAL"}
        try:
            self._free = Decoder(**self._settings, fwdflat=False, maxhmmpf=3000)
        except RuntimeError as error:
            raise OntovoxError("this is not a folder with a pocketsphinx acoustic model", Place(str(model))) from error
        self._held = lru_cache(maxsize=8)(self._decoder_for)

    def transcribe(self, audio: Audio) -> str:
        speech = speech_in(audio)
        return "" if speech is None else _decode(self._free, speech)

    def recognise(self, audio: Audio, grammar: Grammar, n: int = 10) -> list[tuple[str, float]]:
        speech = speech_in(audio)
        if speech is None or not (free := _decode(self._free, speech)):
            return []
        decoder, automaton = self._held(grammar)
        heard = [_decode(decoder, speech), *(each.hypstr for each in islice(decoder.nbest() or (), _SEARCHED) if each)]
        texts = [text for text in dict.fromkeys([*heard, free]) if text and automaton.accepts(text.split())][:n]
        agreement = Levenshtein.normalized_similarity(_sounds(free), _sounds(texts[0])) if texts else 0.0
        if agreement < _LEAST_AGREEMENT:
            return [(free, UNSURE)]
        total = agreement if agreement >= _AGREEMENT else UNSURE
        return [(text, total * (1 - _RANK_DECAY) * _RANK_DECAY**rank) for rank, text in enumerate(texts)]

    def _decoder_for(self, grammar: Grammar) -> tuple[Decoder, Automaton]:
        words = sorted(word for word in grammar.vocabulary() if speakable(word) and _pronounced(word))
        known = set(words)
        drawn = [sample.text for sample in islice(samples(grammar), _SAMPLES) if known.issuperset(sample.words)]
        trigrams = ArpaBoLM(StringIO("\n".join([*drawn, *words])), add_start=True)
        trigrams.compute()
        with TemporaryDirectory() as folder:
            model, dictionary = Path(folder, "turn.lm"), Path(folder, "turn.dict")
            trigrams.write_file(str(model))
            entries = (
                f"{word}{f'({number})' if number > 1 else ''} {sounds}\n"
                for word in words
                for number, sounds in enumerate(_pronounced(word), 1)
            )
            dictionary.write_text("".join(entries))
            return Decoder(**self._settings, lm=str(model), dict=str(dictionary)), Automaton(grammar)


def _decode(decoder: Decoder, speech: Audio) -> str:
    decoder.reinit_feat()  # Otherwise the noise estimate of one recording colours the next.
    decoder.start_utt()
    decoder.process_raw(pcm(speech), full_utt=True)
    decoder.end_utt()
    return str(best.hypstr) if (best := decoder.hyp()) else ""


def _sounds(text: str) -> list[str]:
    return [sound for word in text.split() for way in _pronounced(word)[:1] for sound in way.split()]


@cache
def _pronounced(word: str) -> list[str]:
    """A word that the dictionary lacks is pieced together from words that it has, as "nodular" and "ity"."""
    if word in (dictionary := _dictionary()):
        return dictionary[word]
    if word.endswith("s") and (stem := _pronounced(word[:-1].rstrip("'"))):
        return [f"{stem[0]} Z"]
    for cut in range(len(word) - 2, 1, -1):
        if word[:cut] in dictionary and (ending := _pronounced(word[cut:])):
            return [f"{dictionary[word[:cut]][0]} {ending[0]}"]
    return []


@cache
def _dictionary() -> dict[str, list[str]]:
    words = {"ity": ["IH T IY"], "ary": ["EH R IY"], "ing": ["IH NG"]}
    for line in Path(get_model_path("en-us/cmudict-en-us.dict")).read_text("utf-8").splitlines():
        word, _, sounds = line.partition(" ")
        words.setdefault(word.partition("(")[0], []).append(sounds)
    return words
