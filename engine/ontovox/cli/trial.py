"""`ontovox trial`: what an evaluation with people needs."""

import json
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from ontovox.cli import options
from ontovox.cli.evaluate import with_interval
from ontovox.cli.output import print_json, print_notes, print_table, print_text
from ontovox.cli.writing import Force, write_out
from ontovox.errors import OntovoxError, Place
from ontovox.files import file_errors
from ontovox.files.writing import write_files

app = Typer(help="Scenario cards, rating sheets and a check of the voice.", no_args_is_help=True, rich_markup_mode=None)

Folder = Annotated[Path, Option("--out", "-o", metavar="FOLDER", help="A new or empty folder.")]
Voice = Annotated[str | None, Option(metavar="NAME", help="The voice that speaks; by default the best one here.")]


@app.command()
def cards(
    domain: options.DomainName,
    out: Folder,
    count: Annotated[int, Option(min=1, max=1000, metavar="N", help="How many cards.")] = 10,
    wording: Annotated[
        Path | None, Option(metavar="FILE", help="A CSV table of item and wording, for your own descriptions.")
    ] = None,
    seed: options.Seed = 0,
    as_json: options.Json = False,
) -> None:
    """Write scenario cards for participants, and the key that `evaluate --key` takes."""
    from ontovox.api import load
    from ontovox.research.cards import CardWriter
    from ontovox.research.sheets import read_sheet

    lines, notes = read_sheet(wording, {"item": (), "wording": ()}, ["item", "wording"]) if wording else ([], [])
    writer = CardWriter(load(domain, readers=()), {row["item"]: row["wording"] for _, row in lines if row["wording"]})
    made = list(writer.cards(count, seed))
    key = "".join(json.dumps({"id": name} | case) + "\n" for name, _, case in made)
    _write_folder(out, {f"{name}.txt": text.encode() for name, text, _ in made} | {"key.jsonl": key.encode()})
    if named := sorted(writer.named):
        notes.append(f"These appear by name, which may prompt the participant; see --wording: {', '.join(named)}.")
    print_notes(notes)
    if as_json:
        print_json({"cards": [name for name, _, _ in made], "key": str(out / "key.jsonl"), "named": named})
    else:
        print_text(f"Wrote the cards and key.jsonl to {out}. Save each dialogue as its card's id: card-01-ann.json")


@app.command()
def sheet(
    logs: Annotated[list[Path], Argument(metavar="LOG...", help="Saved dialogues, or folders of them.")],
    out: Annotated[Path, Option("--out", "-o", metavar="FILE", help="The CSV file to write.")],
    force: Force = False,
) -> None:
    """Write a blank rating sheet for saved dialogues. Give each judge a copy."""
    from ontovox.research.logs import read_logs
    from ontovox.research.ratings import COLUMNS, blank_rows
    from ontovox.research.sheets import sheet_text

    read = read_logs(logs)
    write_out(out, sheet_text(COLUMNS, blank_rows(read)), force, list(read), private=True)


@app.command()
def listening(domain: options.DomainName, out: Folder, voice: Voice = None) -> None:
    """Write a domain's prompts as recordings, with a blank sheet for a mean opinion score."""
    from ontovox.api import load
    from ontovox.research.intelligibility import prompts_of
    from ontovox.research.ratings import COLUMNS, blank_row
    from ontovox.research.sheets import sheet_text
    from ontovox.speech import speak, wav_bytes

    prompts = enumerate(prompts_of(load(domain, readers=())), 1)
    files = {f"prompt-{number:02}.wav": wav_bytes(speak(prompt, voice)) for number, prompt in prompts}
    rows = [blank_row(f"{out.resolve().name}/{name}", "", "voice_quality", f"Listen to {name}") for name in files]
    _write_folder(out, files | {"sheet.csv": sheet_text(COLUMNS, rows).encode()})


@app.command()
def ratings(
    sheets: Annotated[list[Path], Argument(metavar="SHEET...", help="Rating sheets that judges have filled in.")],
    seed: options.Seed = 0,
    as_json: options.Json = False,
) -> None:
    """Report the mean of each rating, and how far the judges agree."""
    from ontovox.research.ratings import read_ratings, summary

    given, notes = read_ratings(sheets)
    figures = summary(given, seed)
    print_notes(notes)
    if as_json:
        print_json(figures)
    else:
        rows = [row | {"measure": name.replace("_", " "), "mean": with_interval(row)} for name, row in figures.items()]
        print_table(rows, ["measure", "mean", "out_of", "n", "judges", "agreement", "alpha"])


@app.command()
def intelligibility(
    domain: options.DomainName,
    terms: Annotated[bool, Option("--terms", help="Also try the label of every concept.")] = False,
    voice: Voice = None,
    recogniser: options.RecogniserName = "neural",
    as_json: options.Json = False,
) -> None:
    """Speak a domain's prompts and recognise them, to find words that may be mispronounced."""
    from ontovox.api import load
    from ontovox.research import intelligibility as check
    from ontovox.speech import load_recogniser, speak

    prompts, listener = check.prompts_of(load(domain, readers=()), terms), load_recogniser(recogniser)
    result = check.intelligibility(prompts, lambda text: listener.transcribe(speak(text, voice)))
    print_notes(f"Left out, as it has a numeral: {prompt!r}" for prompt in result["left_out"])
    if as_json:
        print_json(result)
        return
    print_text(f"Word accuracy over {len(result['prompts'])} prompts: {with_interval(result['intelligibility'])}")
    if result["suspects"]:
        print_table([row | {"heard_as": ", ".join(row["heard_as"])} for row in result["suspects"]])


def _write_folder(folder: Path, files: dict[str, bytes]) -> None:
    with file_errors(folder):
        folder.mkdir(parents=True, exist_ok=True)
        if any(folder.iterdir()):
            raise OntovoxError("the folder is not empty; choose another", Place(folder))
    write_files({folder / name: content for name, content in files.items()})
