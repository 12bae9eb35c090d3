"""The baseline recogniser, pocketsphinx, whose model comes in its package. It searches the grammar's own automaton."""

from functools import lru_cache
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory

from pocketsphinx import Decoder, get_model_path
from rapidfuzz.distance import Levenshtein

from ontovox.api.grammars import Pronounced
from ontovox.errors import OntovoxError, Place
from ontovox.grammar.automaton import Automaton
from ontovox.grammar.fsg import write_fsg
from ontovox.grammar.tree import Grammar
from ontovox.speech.activity import speech_in
from ontovox.speech.audio import Audio, pcm
from ontovox.speech.pronouncing import Lexicon, cmu_text, lexicon, pronouncer
from ontovox.speech.recognition import UNSURE

_NOISE = "+NSN+"
"""The phone for noise, which stands for a word that cannot be pronounced."""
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
        decoder, automaton, entries = self._held(grammar)
        heard = [_decode(decoder, speech), free] if decoder else [free]
        texts = [text for text in dict.fromkeys(heard) if text and automaton.accepts(text.split())][:n]
        agreement = Levenshtein.normalized_similarity(_sounds(free, {}), _sounds(texts[0], entries)) if texts else 0
        if agreement < _LEAST_AGREEMENT:
            return [(free, UNSURE)]
        total = agreement if agreement >= _AGREEMENT else UNSURE
        return [(text, total * (1 - _RANK_DECAY) * _RANK_DECAY**rank) for rank, text in enumerate(texts)]

    def _decoder_for(self, grammar: Grammar) -> tuple[Decoder | None, Automaton, Lexicon]:
        """An author's own grammar may not be regular. There is then only the free transcript to check against it."""
        own = grammar.pronunciations if isinstance(grammar, Pronounced) else {}
        grammar = grammar.pruned()
        try:
            text = write_fsg(grammar)
        except OntovoxError:
            return None, Automaton(grammar), {}
        entries = {word: ways or [_NOISE] for word, ways in lexicon(grammar.vocabulary(), own).items()}
        with TemporaryDirectory() as folder:
            automaton, dictionary = Path(folder, "turn.fsg"), Path(folder, "turn.dict")
            automaton.write_text(text, "utf-8")
            dictionary.write_text(cmu_text(entries, own), "utf-8")
            # The lattice, which `bestpath` and an N-best list need, is slow and does not keep to the grammar.
            decoder = Decoder(**self._settings, fsg=str(automaton), dict=str(dictionary), bestpath=False)
        return decoder, Automaton(grammar), entries


def _decode(decoder: Decoder, speech: Audio) -> str:
    decoder.reinit_feat()  # Otherwise the noise estimate of one recording colours the next.
    decoder.start_utt()
    decoder.process_raw(pcm(speech), full_utt=True)
    decoder.end_utt()
    return str(best.hypstr) if (best := decoder.hyp()) else ""


def _sounds(text: str, entries: Lexicon) -> list[str]:
    ways = (entries.get(word) or pronouncer().ways(word) for word in text.split())
    return [sound for each in ways for way in each[:1] for sound in way.split()]
