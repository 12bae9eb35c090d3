"""`ontovox hear`."""

from pathlib import Path
from typing import Annotated

import typer

from ontovox.cli import options
from ontovox.cli.output import print_json, print_text


def hear(
    domain: options.DomainName,
    recordings: Annotated[list[Path], typer.Argument(metavar="WAV...", help="WAV, FLAC, Ogg, MP3 or AIFF files.")],
    at: options.At = None,
    tolerance: options.ToleranceOrTuning = None,
    pace: options.Pace = None,
    recogniser: options.RecogniserName = "neural",
    model: options.Model = None,
    as_json: options.Json = False,
) -> None:
    """Recognise recordings, each as a reply to the same question.

    With --json, each gives a line that `ontovox chat --json` takes. Its list is empty for silence and noise.
    """
    from ontovox.api import load
    from ontovox.api.events import nbest_as_json
    from ontovox.speech import load_recogniser, read_audio

    grammar = load(domain, readers=()).grammar_tree(tolerance, at, pace)
    replies = [read_audio(path) for path in recordings]
    listener = load_recogniser(recogniser.lower(), model)
    for path, reply in zip(recordings, replies, strict=True):
        hypotheses = listener.recognise(reply, grammar)
        if as_json:
            print_json({"nbest": nbest_as_json(hypotheses)})
        else:
            print_text(str(path), "bold")
            print_text("\n".join(f"  {score:.2f}  {text}" for text, score in hypotheses) or "  no speech")
