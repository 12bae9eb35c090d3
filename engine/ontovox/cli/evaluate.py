"""`ontovox evaluate`."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from ontovox.cli import options
from ontovox.cli.output import print_json, print_notes, print_table
from ontovox.cli.writing import Force, check_out, write_out
from ontovox.errors import OntovoxError, Place

if TYPE_CHECKING:
    from ontovox.research.figures import Run


def evaluate(
    inputs: Annotated[
        list[Path],
        Argument(metavar="RUN...", help="Saved dialogues or folders of them; or one manifest of utterances."),
    ],
    against: Annotated[
        list[Path] | None, Option(metavar="RUN", help="A baseline of the same kind to compare with. Repeatable.")
    ] = None,
    key: Annotated[
        Path | None, Option(metavar="CASES", help="The true case of each dialogue, for success and kappa.")
    ] = None,
    domain: Annotated[
        str | None, Option("--domain", metavar="DOMAIN", help="The plan, for a manifest or for a key of your own plan.")
    ] = None,
    tolerance: options.ToleranceOrTuning = None,
    reader: options.Readers = None,
    recogniser: options.RecogniserName = "neural",
    save: Annotated[Path | None, Option(metavar="FILE", help="Write the manifest again, with what was heard.")] = None,
    force: Force = False,
    seed: options.Seed = 0,
    as_json: options.Json = False,
) -> None:
    """Measure dialogues or recognition, with 95% confidence intervals.

    Dialogues are the JSON files of `chat --save`. A manifest is a CSV table with a `transcript` column, and either
    `audio` files to recognise or a `hypothesis` column.
    """
    from ontovox.research.figures import compare, figures

    everything = [*inputs, *(against or [])]
    of_dialogues = _are_dialogues(inputs, against or [])
    if save if of_dialogues else key:
        raise OntovoxError("--key is for saved dialogues, and --save is for a manifest")
    if reader and (of_dialogues or not domain):
        raise OntovoxError("--reader is for a manifest, with --domain")
    protected = [*everything, Path(domain)] if domain else everything
    if save:
        check_out(save, force, protected)

    def measured(paths: list[Path], out: Path | None = None) -> "Run":
        if of_dialogues:
            return _dialogues(paths, key, domain)
        run, text = _utterances(paths[0], domain, tolerance, recogniser, reader)
        if out:
            write_out(out, text, force, protected, private=True)
        return run

    run = measured(inputs, save)
    result = {"measures": figures(run, seed)}
    if against:
        baseline = measured(against)
        result |= {"baseline": figures(baseline, seed), "difference": compare(baseline, run, seed)}
    if as_json:
        print_json(result)
        return
    print_table(
        [
            {"measure": name.replace("_", " "), "n": figure["n"]}
            | {part.replace("measures", "value"): with_interval(result[part].get(name)) for part in result}
            for name, figure in result["measures"].items()
        ]
    )


def _are_dialogues(inputs: list[Path], baseline: list[Path]) -> bool:
    """Otherwise each is one manifest."""
    if missing := next((path for path in (*inputs, *baseline) if not path.exists()), None):
        raise OntovoxError("no such file or directory", Place(missing))
    are_saved = [path.is_dir() or path.suffix.lower() == ".json" for path in (*inputs, *baseline)]
    if not all(are_saved) and (any(are_saved) or len(inputs) > 1 or len(baseline) > 1):
        raise OntovoxError("a run is either saved dialogues (.json) or one manifest, and so is its baseline")
    return all(are_saved)


def _dialogues(paths: list[Path], key: Path | None, domain: str | None) -> "Run":
    from ontovox.api import load
    from ontovox.api.loading import bundled_domains
    from ontovox.research.logs import dialogue_run, read_logs, true_cases

    logs = read_logs(paths)
    if older := sum("turns" not in log for log in logs.values()):
        print_notes([f"{older} of the dialogues have no record of corrections, help or times."])
    if not key:
        print_notes(["Transaction success and kappa need the true cases; give --key."])
        return dialogue_run(logs)
    named = next(iter(logs.values()))["domain"]
    if not domain and named not in bundled_domains():
        raise OntovoxError(f"give the plan file of {named[:80]!r} with --domain")
    return dialogue_run(logs, true_cases(logs, load(domain or named, readers=()), key))


def _utterances(
    path: Path, domain: str | None, tolerance: int | None, recogniser: str, readers: list[str] | None
) -> tuple["Run", str]:
    from ontovox.api import load
    from ontovox.research.recordings import COLUMNS, read_manifest, recognise, recognition_run
    from ontovox.research.sheets import sheet_text

    manifest, loaded = read_manifest(path), load(domain, readers=options.reader_names(readers)) if domain else None
    recognise(manifest, loaded, tolerance, recogniser)
    run = recognition_run(manifest, loaded, tolerance)
    print_notes(manifest.notes + ["Concepts, vocabulary and perplexity need --domain."] * (not loaded))
    return run, sheet_text(list(COLUMNS), (line.cells | {"id": name} for name, line in manifest.lines.items()))


def with_interval(figure: Mapping[str, Any] | None) -> str:
    if not figure or figure["value"] is None:
        return ""
    value, low, high = (figure[name] for name in ("value", "low", "high"))
    return f"{value:.4g}" if low is None else f"{value:.4g} ({low:.3g} to {high:.3g})"
