"""`ontovox demo` and `ontovox test`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ontovox.cli import options
from ontovox.cli.output import print_json, print_line, print_text
from ontovox.errors import OntovoxError, Place, unknown

if TYPE_CHECKING:
    from ontovox.scripts.playback import Playback


def demo(
    name: Annotated[str, typer.Argument(help="A demo's name, or the start of several. Default: all of them.")] = "",
    names_only: Annotated[bool, typer.Option("--list", help="List the demos, and play none.")] = False,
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
    playbacks = [play(scripts[key]) for key in chosen]
    for playback in () if as_json else playbacks:
        print_text(f"\n{playback.script.title}", "bold underline")
        for speaker, text in playback.transcript:
            print_line(speaker, text)
    _report(playbacks, as_json, quiet=True)


def test(
    scripts: Annotated[list[Path], typer.Argument(help="Script files, or folders that hold them.")],
    as_json: options.Json = False,
) -> None:
    """Run dialogue scripts, and report where the engine departs from them.

    \b
    A script is a transcript with checks:
      domain: breast-referral
      U: she is 35 and has a breast lump
      S: ... What is the patient's sex?
      facts: age: 35, breast_lump: yes
    """
    from ontovox.scripts.playback import play
    from ontovox.scripts.reader import SUFFIX, read_script

    paths = []
    for path in scripts:
        found = sorted(path.rglob(f"*{SUFFIX}")) if path.is_dir() else [path]
        if not found:
            raise OntovoxError(f"there is no {SUFFIX} file in this folder", Place(path))
        paths += found
    _report([play(read_script(path)) for path in paths], as_json)


def _summary(playback: "Playback") -> dict[str, Any]:
    return {
        "script": str(playback.script.path),
        "title": playback.script.title,
        "passed": not playback.failure,
        "failure": playback.failure,
        "transcript": [{"speaker": speaker, "text": text} for speaker, text in playback.transcript],
    }


def _report(playbacks: list["Playback"], as_json: bool, quiet: bool = False) -> None:
    failed = sum(bool(playback.failure) for playback in playbacks)
    if as_json:
        print_json([_summary(playback) for playback in playbacks])
    else:
        for playback in playbacks:
            if playback.failure:
                print_text(f"FAIL {playback.failure}", "red")
            elif not quiet:
                print_text(f"ok   {playback.script.path}", "green")
        print_text(f"\n{len(playbacks) - failed} of {len(playbacks)} followed their scripts.")
    raise typer.Exit(1 if failed else 0)
