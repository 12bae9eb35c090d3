"""`ontovox study`."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from ontovox.cli import options
from ontovox.cli.options import levels
from ontovox.cli.output import print_json, print_table, print_text, progress
from ontovox.cli.writing import check_out
from ontovox.errors import OntovoxError, Place, unknown
from ontovox.files import file_errors
from ontovox.files.writing import write_files

if TYPE_CHECKING:
    from ontovox.research.study.design import Design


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
_LEVELS = {
    "distance": "distances",
    "ic_distance": "ic_distances",
    "breadth": "breadths",
    "voice": "voices",
    "rate": "rates",
    "noise": "noises",
    "tolerance": "tolerances",
    "verify": "verifications",
    "pace": "paces",
    "recogniser": "recognisers",
}
"""Where a design has each factor's levels, in the order in which they are preferred as an x-axis."""
_HEADINGS = {
    "recogniser": "heard by",
    "tolerance": "tol",
    "distance": "dist",
    "ic_distance": "IC",
    **{name: name for name in ("breadth", "verify", "pace", "voice", "rate", "noise")},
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
    tolerance: Annotated[str, Option(metavar="LIST", help="1 to 4; plan is its tuning. Default: 1,2,3,4.")] = "",
    distance: Annotated[str, Option(metavar="LIST", help="Path distances; plan is its own. Default: plan,1.")] = "",
    ic_distance: Annotated[str, Option(metavar="LIST", help="Information-content distances. Default: plan,0.2.")] = "",
    breadth: Annotated[str, Option(metavar="LIST", help="core, full. Default: core.")] = "",
    verify: Annotated[str, Option(metavar="LIST", help="none, implicit, explicit, adaptive.")] = "",
    pace: Annotated[str, Option(metavar="LIST", help="Default: stepwise,brief; stepwise with --audio.")] = "",
    recogniser: Annotated[
        str, Option(metavar="LIST", help="simulated, typed, limited; with --audio, neural, pocketsphinx.")
    ] = "",
    voice: Annotated[str, Option(metavar="LIST", help="Voices, and so accents, such as flite:slt,flite:awb.")] = "",
    rate: Annotated[str, Option(metavar="LIST", help="Speaking rates; 1 is normal.")] = "",
    noise: Annotated[str, Option(metavar="LIST", help="clean, white, babble, reverberation, telephone.")] = "",
    at: Annotated[str | None, Option(metavar="ITEM", help="Study only the replies to this item's question.")] = None,
    against: Annotated[
        str, Option(metavar="FACTOR", help="The x-axis of plot.svg. Default: a factor that you gave several levels.")
    ] = "",
    snr: options.Snr = 10,
    confusion: options.Confusion = 0.1,
    reader: options.Readers = None,
    corpus: options.Corpus = None,
    replies: Annotated[
        int | None, Option(min=1, max=100_000, help="Test replies. Default: 200, or the whole corpus; 40 with --audio.")
    ] = None,
    dialogues: Annotated[
        int | None, Option(min=0, max=10_000, help="Dialogues a condition. Default: 15; 3 with --audio; 0 with --at.")
    ] = None,
    seed: options.Seed = 0,
    workers: options.Workers = None,
    scheduler: options.Scheduler = None,
    as_json: options.Json = False,
) -> None:
    """Measure what a larger grammar gains in dialogue and costs in recognition.

    Each LIST is the levels of a factor, with commas between, and every combination is run. The folder gets results.csv,
    report.html, and as SVG and PDF the frontier and a plot against each factor.
    Run the same command again to go on after a stop.
    """
    from ontovox.api.loading import find_plan
    from ontovox.research.study import views
    from ontovox.research.study.design import Design
    from ontovox.research.study.runner import run_study

    given = {
        "tolerances": levels("tolerance", tolerance, lambda text: None if text == "plan" else int(text)),
        "breadths": levels("breadth", breadth, str.lower),
        "distances": levels("distance", distance, lambda text: None if text == "plan" else int(text)),
        "ic_distances": levels("ic-distance", ic_distance, lambda text: None if text == "plan" else float(text)),
        "verifications": levels("verify", verify, str.lower),
        "paces": levels("pace", pace, str.lower),
        "recognisers": levels("recogniser", recogniser, str.lower),
        "voices": levels("voice", voice, str),
        "rates": levels("rate", rate, float),
        "noises": levels("noise", noise, str.lower),
        "readers": options.reader_names(reader),
        "replies": replies,
        "dialogues": dialogues,
    }
    settings: dict[str, Any] = _AUDIO_DESIGN if audio else _USUAL_DESIGN | ({"replies": None} if corpus else {})
    if at:
        settings = settings | {"at": at, "dialogues": 0, "verifications": ("adaptive",), "paces": ("stepwise",)}
    settings = settings | {name: value for name, value in given.items() if value is not None}
    design = Design(domain, snr_db=snr, confusion=confusion, corpus=corpus or (), seed=seed, **settings)
    _check_sound(design, audio, bool(voice or rate or noise))
    factors = _plotted(design, given, against)
    name = find_plan(domain).stem
    folder = out or Path(f"{name}-study")
    files = _files(folder, corpus or [])
    with progress("conditions") as show:
        rows = run_study(design, folder, options.worker_count(workers), show, scheduler)
    contents = _contents(name, rows, seed, factors)
    write_files({files[kind]: content for kind, content in contents.items()}, replace=True)
    for stale in files.keys() - contents.keys():
        with file_errors(files[stale]):
            files[stale].unlink(missing_ok=True)
    if as_json:
        print_json({"folder": str(folder), "note": views.caveat(rows), "rows": rows})
    else:
        _show(rows, factors, files)


def _check_sound(design: "Design", audio: bool, is_described: bool) -> None:
    from ontovox.research.study.channels import Hearing

    spoken = any(Hearing(name).is_audio for name in design.recognisers)
    if (spoken and not audio) or (is_described and not spoken):
        raise OntovoxError(
            "a voice, rate, noise or real recogniser needs --audio; the others are simulated, typed and limited"
        )


def _files(folder: Path, corpus: list[Path]) -> dict[str, Path]:
    """All that a study may write, by name."""
    from ontovox.research.plots import FORMATS
    from ontovox.research.study.runner import SAVED

    stems = ("frontier", "plot", *(_stem(factor) for factor in _LEVELS))
    kinds = ("results.csv", "report.html", *(f"{stem}.{format}" for stem in stems for format in FORMATS))
    files = {kind: folder / kind for kind in kinds}
    if not (folder / SAVED).is_dir() and (taken := next(filter(os.path.lexists, files.values()), None)):
        raise OntovoxError("the file exists and is not from a study; choose another --out", Place(taken))
    for path in files.values():
        check_out(path, force=True, inputs=corpus)
    return files


def _show(rows: Sequence[Mapping[str, Any]], factors: list[str], files: Mapping[str, Path]) -> None:
    from ontovox.research.study import views

    shown, note = views.held(rows, "recogniser", "tolerance", "pace", *factors)
    table = [line | {"vocabulary": round(line["vocabulary"])} for line in views.by_condition(shown)]
    print_table([{heading: line[key] for key, heading in _HEADINGS.items() if key in line} for line in table])
    print_text(f"Tol is tolerance, WA word accuracy, and CA concept accuracy. {note}")
    print_text(f"{views.caveat(rows)}\nEvery condition is in {files['report.html']} and {files['results.csv']}.")


def _plotted(design: "Design", given: Mapping[str, Any], against: str) -> list[str]:
    """The factor for the x-axis, and then the others that the user gave several levels."""
    several = [factor for factor, field in _LEVELS.items() if len(set(getattr(design, field))) > 1]
    chosen = [factor for factor in several if given[_LEVELS[factor]]]
    if against := against.lower().replace("-", "_"):
        if against not in _LEVELS:
            raise OntovoxError(unknown("factor", against, _LEVELS))
        if against not in several:
            raise OntovoxError(f"to plot against it, give --{against.replace('_', '-')} several levels")
    usual = ["tolerance"] * ("tolerance" in several) + several + ["tolerance"]
    first = against or next(iter([factor for factor in chosen if factor != "recogniser"] + usual))
    return list(dict.fromkeys([first, *chosen]))


def _stem(factor: str) -> str:
    return f"by-{factor.replace('_', '-')}"


def _contents(name: str, rows: Sequence[Mapping[str, Any]], seed: int, factors: list[str]) -> dict[str, bytes]:
    from ontovox.research.plots import FORMATS, drawn
    from ontovox.research.report import report
    from ontovox.research.sheets import sheet_text
    from ontovox.research.study import views

    first, lines, *_ = *factors, "recogniser"
    others = [factor for factor in views.swept(rows) if factor not in (first, "recogniser")]
    figures = {("frontier", "The frontier"): views.frontier(rows)}
    figures["plot", f"By {views.name_of(first)}"] = views.against(rows, first, lines)
    figures |= {(_stem(factor), f"By {views.name_of(factor)}"): views.against(rows, factor) for factor in others}
    contents = {f"{stem}.{kind}": drawn(figure, kind) for (stem, _), figure in figures.items() for kind in FORMATS}
    page = report(name, rows, seed, {heading: contents[f"{stem}.svg"].decode() for stem, heading in figures})
    return contents | {"results.csv": sheet_text(list(rows[0]), rows).encode(), "report.html": page.encode()}
