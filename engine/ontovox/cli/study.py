"""`ontovox study`."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any, TypeVar

from typer import Option

from ontovox.cli import options
from ontovox.cli.output import print_json, print_table, print_text
from ontovox.cli.writing import check_out
from ontovox.errors import OntovoxError, Place
from ontovox.files.writing import write_files

Level = TypeVar("Level")

_USUAL_DESIGN = {"paces": ("stepwise", "brief")}
_AUDIO_DESIGN = {
    "distances": (None,),
    "ic_distances": (None,),
    "verifications": ("adaptive",),
    "recognisers": ("neural", "pocketsphinx"),
    "noises": ("clean", "babble"),
    "replies": 40,
    "dialogues": 3,
}
_HEADINGS = {
    "recogniser": "heard by",
    "tolerance": "tol",
    "pace": "pace",
    "vocabulary": "vocab",
    "coverage": "covered",
    "word_accuracy": "WA",
    "concept_accuracy": "CA",
    "turns": "turns",
    "task_success": "success",
}


def study(
    domain: options.DomainName,
    out: Annotated[Path | None, Option("--out", "-o", metavar="FOLDER", help="Default: NAME-study.")] = None,
    audio: Annotated[bool, Option("--audio", help="Speak the replies, and use real recognisers. Slow.")] = False,
    tolerance: Annotated[str, Option(metavar="LIST", help="Default: 1,2,3,4.")] = "",
    distance: Annotated[str, Option(metavar="LIST", help="Path distances; plan is its own. Default: plan,1.")] = "",
    ic_distance: Annotated[str, Option(metavar="LIST", help="Information-content distances. Default: plan,0.2.")] = "",
    verify: Annotated[str, Option(metavar="LIST", help="none, implicit, explicit, adaptive.")] = "",
    pace: Annotated[str, Option(metavar="LIST", help="Default: stepwise,brief; stepwise with --audio.")] = "",
    recogniser: Annotated[
        str, Option(metavar="LIST", help="simulated, typed; with --audio, neural, pocketsphinx.")
    ] = "",
    voice: Annotated[str, Option(metavar="LIST", help="Voices, and so accents, such as flite:slt,flite:awb.")] = "",
    rate: Annotated[str, Option(metavar="LIST", help="Speaking rates; 1 is normal.")] = "",
    noise: Annotated[str, Option(metavar="LIST", help="clean, white, babble, reverberation, telephone.")] = "",
    snr: options.Snr = 10,
    confusion: options.Confusion = 0.1,
    reader: options.Readers = None,
    corpus: options.Corpus = None,
    replies: Annotated[
        int | None, Option(min=1, max=100_000, help="Test replies. Default: 100, or the whole corpus; 40 with --audio.")
    ] = None,
    dialogues: Annotated[
        int | None, Option(min=0, max=10_000, help="Dialogues a condition. Default: 15; 3 with --audio.")
    ] = None,
    seed: options.Seed = 0,
    workers: options.Workers = None,
    scheduler: options.Scheduler = None,
    as_json: options.Json = False,
) -> None:
    """Measure what more tolerance gains in dialogue and costs in recognition.

    Each LIST is the levels of a factor, with commas between, and every combination is run. The folder gets results.csv,
    report.html and plot.svg. Run the same command again to go on after a stop.
    """
    from ontovox.api.domain import find_plan
    from ontovox.research import report
    from ontovox.research.sheets import sheet_text
    from ontovox.research.study.channels import Hearing
    from ontovox.research.study.design import Design
    from ontovox.research.study.runner import SAVED, run_study

    given = {
        "tolerances": _levels("tolerance", tolerance, int),
        "distances": _levels("distance", distance, lambda text: None if text == "plan" else int(text)),
        "ic_distances": _levels("ic-distance", ic_distance, lambda text: None if text == "plan" else float(text)),
        "verifications": _levels("verify", verify, str.lower),
        "paces": _levels("pace", pace, str.lower),
        "recognisers": _levels("recogniser", recogniser, str.lower),
        "voices": _levels("voice", voice, str),
        "rates": _levels("rate", rate, float),
        "noises": _levels("noise", noise, str.lower),
        "readers": options.reader_names(reader),
        "replies": replies,
        "dialogues": dialogues,
    }
    settings: dict[str, Any] = _AUDIO_DESIGN if audio else _USUAL_DESIGN | ({"replies": None} if corpus else {})
    settings = settings | {name: value for name, value in given.items() if value is not None}
    design = Design(domain, snr_db=snr, confusion=confusion, corpus=corpus or (), seed=seed, **settings)
    spoken = any(Hearing(name).is_audio for name in design.recognisers)
    if (spoken and not audio) or ((voice or rate or noise) and not spoken):
        raise OntovoxError(
            "a voice, rate, noise or real recogniser needs --audio; without it the recognisers are simulated and typed"
        )
    name = find_plan(domain).stem
    folder = out or Path(f"{name}-study")
    files = {kind: folder / kind for kind in ("results.csv", "report.html", "plot.svg")}
    if not (folder / SAVED).is_dir() and (taken := next(filter(os.path.lexists, files.values()), None)):
        raise OntovoxError("the file exists and is not from a study; choose another --out", Place(taken))
    for path in files.values():
        check_out(path, force=True, inputs=corpus or [])
    with _progress() as show:
        rows = run_study(design, folder, options.worker_count(workers), show, scheduler)
    texts = (
        sheet_text(list(rows[0]), rows),
        report.report(name, rows, seed),
        report.svg(report.plot(rows, "recogniser")),
    )
    write_files(dict(zip(files.values(), map(str.encode, texts), strict=True)), replace=True)
    if as_json:
        print_json({"folder": str(folder), "note": report.caveat(rows), "rows": rows})
    else:
        table = report.by_condition(report.held(rows, "recogniser"))
        table = [line | {"vocabulary": round(line["vocabulary"])} for line in table]
        print_table([{heading: line[key] for key, heading in _HEADINGS.items() if key in line} for line in table])
        print_text("Tol is tolerance, WA word accuracy, and CA concept accuracy.")
        print_text(f"{report.caveat(rows)}\nEvery condition is in {files['report.html']} and {files['results.csv']}.")


def _levels(option: str, text: str, convert: Callable[[str], Level]) -> tuple[Level, ...] | None:
    try:
        return tuple(convert(part.strip()) for part in text.split(",")) if text else None
    except ValueError as error:
        raise OntovoxError(f"--{option} takes numbers with commas between, not {text!r}") from error


@contextmanager
def _progress() -> Iterator[Callable[[int, int], None]]:
    if not sys.stderr.isatty():
        yield lambda done, total: print(f"{done} of {total} conditions done", file=sys.stderr, flush=True)
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("Conditions", total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
