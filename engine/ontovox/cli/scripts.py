"""`ontovox demo` and `ontovox test`."""

from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ontovox.cli import options
from ontovox.cli.output import print_json, print_line, print_text
from ontovox.errors import OntovoxError, Place, unknown
from ontovox.files.writing import is_stream, write_file

if TYPE_CHECKING:
    from ontovox.scripts.coverage import Coverage
    from ontovox.scripts.playback import Playback

_MOST_LISTED = 8


def demo(
    name: Annotated[
        str,
        typer.Argument(help="A demo's name, or the start of several. Default: all of them, or with --audio the first."),
    ] = "",
    names_only: Annotated[bool, typer.Option("--list", help="List the demos, and play none.")] = False,
    audio: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Also write the dialogue, spoken in two voices, to a new WAV file."),
    ] = None,
    reader: options.Readers = None,
    as_json: options.Json = False,
) -> None:
    """Play the bundled dialogues through the real engine.

    It fails if the engine departs from a script. Try `ontovox demo homey`.
    """
    from ontovox.scripts.playback import demo_scripts, play
    from ontovox.scripts.reader import read_script

    scripts = {key: read_script(path) for key, path in demo_scripts().items()}
    chosen = (
        [name]
        if name in scripts
        else [
            key
            for key, script in scripts.items()
            if key.startswith(name) or name in (key.rpartition("/")[2], script.setting("domain"))
        ]
    )
    if not chosen:
        raise OntovoxError(unknown("demo", name, scripts))
    if names_only:
        titles = {key: scripts[key].title for key in chosen}
        print_json(titles) if as_json else print_text("\n".join(f"{key:40}{title}" for key, title in titles.items()))
        return
    playbacks = [
        play(scripts[key], readers=options.reader_names(reader))
        for key in (chosen[:1] if audio and not name else chosen)
    ]
    if audio:
        _record(playbacks, audio)
    for playback in () if as_json else playbacks:
        print_text(f"\n{playback.script.title}", "bold underline")
        for speaker, text in playback.transcript:
            print_line(speaker, text)
    if as_json:
        print_json([_summary(playback) for playback in playbacks])
    _conclude(playbacks, as_json, quiet=True)


def test(
    scripts: Annotated[list[Path], typer.Argument(help="Script files, or folders that hold them.")],
    in_full: Annotated[bool, typer.Option("--coverage", help="List every task and argument, covered or not.")] = False,
    reader: options.Readers = None,
    as_json: options.Json = False,
) -> None:
    """Run dialogue scripts, and report where the engine departs from them and what they cover.

    \b
    A script is a transcript with checks:
      domain: breast-referral
      U: she is 35 and has a breast lump
      S: ... What is the patient's sex?
      facts: age: 35, breast_lump: yes
    """
    from ontovox.api import load
    from ontovox.scripts.playback import coverage_of, play
    from ontovox.scripts.reader import SUFFIX, read_script

    paths = []
    for path in scripts:
        found = sorted(path.rglob(f"*{SUFFIX}")) if path.is_dir() else [path]
        if not found:
            raise OntovoxError(f"there is no {SUFFIX} file in this folder", Place(path))
        paths += found
    load_once = cache(load)
    playbacks = [play(read_script(path), load_once, options.reader_names(reader)) for path in paths]
    plans = coverage_of(playbacks)
    if as_json:
        print_json([_summary(playback) | _coverage_summary(playback, plans) for playback in playbacks])
    _conclude(playbacks, as_json, after=[line for plan in plans.values() for line in _coverage_lines(plan, in_full)])


def _record(playbacks: list["Playback"], path: Path) -> None:
    from ontovox.speech import wav_bytes
    from ontovox.speech.performance import perform

    if path.exists() and not is_stream(path):
        raise OntovoxError("the file exists; choose another name", Place(path))
    write_file(path, wav_bytes(perform(playback.dialogue for playback in playbacks)))


def _summary(playback: "Playback") -> dict[str, Any]:
    return {
        "script": str(playback.script.path),
        "title": playback.script.title,
        "passed": not playback.failure,
        "failure": playback.failure,
        "transcript": [{"speaker": speaker, "text": text} for speaker, text in playback.transcript],
    }


def _coverage_summary(playback: "Playback", plans: dict[Path, "Coverage"]) -> dict[str, Any]:
    own = playback.coverage
    return {
        "domain": own.plan.name,
        "covers": own.listing(covered=True),
        "uncovered": plans[own.plan.path.resolve()].listing(covered=False),
    }


def _coverage_lines(coverage: "Coverage", in_full: bool) -> Iterator[str]:
    covered, missed = coverage.listing(covered=True), coverage.listing(covered=False)
    counts = (f"{len(covered[kind])} of {len(covered[kind]) + len(missed[kind])} {kind}" for kind in covered)
    yield f"\n{coverage.plan.name}: the passing scripts cover {' and '.join(counts)}."
    for heading, listing in (("covered", covered), ("not covered", missed))[0 if in_full else 1 :]:
        lines = [f"task {name}" for name in listing["tasks"]]
        lines += ["{decision}: {stance} {candidate}, {because}".format(**each) for each in listing["arguments"]]
        shown = lines if in_full else lines[:_MOST_LISTED]
        yield from (f"  {heading:11}  {line}" for line in shown)
        if len(shown) < len(lines):
            yield f"  and {len(lines) - len(shown)} more; --coverage lists them all"


def _conclude(playbacks: list["Playback"], as_json: bool, quiet: bool = False, after: Iterable[str] = ()) -> None:
    failed = sum(bool(playback.failure) for playback in playbacks)
    if not as_json:
        for playback in playbacks:
            if playback.failure:
                print_text(f"FAIL {playback.failure}", "red")
            elif not quiet:
                print_text(f"ok   {playback.script.path}", "green")
        for line in after:
            print_text(line)
        print_text(f"\n{len(playbacks) - failed} of {len(playbacks)} followed their scripts.")
    raise typer.Exit(1 if failed else 0)
