"""`ontovox tune`."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

from typer import Option

from ontovox.cli import options
from ontovox.cli.options import levels
from ontovox.cli.output import print_json, print_table, print_text, progress
from ontovox.cli.writing import Force, check_out
from ontovox.errors import OntovoxError, Place
from ontovox.files import BUNDLED
from ontovox.files.writing import write_files

_SIMULATED_REPLIES = 1500


def tune(
    domain: options.DomainName,
    corpus: options.Corpus = None,
    out: Annotated[Path | None, Option("--out", "-o", metavar="FILE", help="Default: NAME-tuning.yaml.")] = None,
    loss: Annotated[float, Option(metavar="POINTS", help="How much concept accuracy may be given up.")] = 1,
    recogniser: Annotated[
        str,
        Option(
            metavar="LIST",
            help="Those that must keep their accuracy: typed; simulated; limited, which hears only the grammar's "
            "sentences; neural or pocketsphinx, which are slow.",
        ),
    ] = "typed,simulated,limited",
    confusion: options.Confusion = 0.1,
    breadth: options.Breadth = "core",
    held_out: Annotated[
        float, Option(metavar="SHARE", help="The share of the replies that is kept to score on.")
    ] = 0.3,
    replies: Annotated[
        int | None, Option(min=2, max=100_000, help=f"Default: the whole corpus, or {_SIMULATED_REPLIES} simulated.")
    ] = None,
    plot: Annotated[Path | None, Option(metavar="FILE", help="Draw the frontier, as .svg or .pdf.")] = None,
    seed: options.Seed = 0,
    force: Force = False,
    as_json: options.Json = False,
) -> None:
    """Find the smallest grammar for each question that keeps its replies understood.

    The choice is scored on replies that it did not see, and written as settings that the plan can include.
    """
    from ontovox.api.loading import find_plan, load
    from ontovox.language.reader import check_breadth
    from ontovox.plan.tuning import tuning_text
    from ontovox.research.study.channels import Hearing
    from ontovox.research.study.replies import samples_for
    from ontovox.research.tuning.scoring import Bench, Scorer, before_and_after, split
    from ontovox.research.tuning.search import Search

    if not 0 <= loss <= 100:
        raise OntovoxError(f"the loss is from 0 to 100 points, and cannot be {loss:g}")
    check_breadth(breadth)
    plan = find_plan(domain)
    out = out or Path(f"{plan.stem}-tuning.yaml")
    loaded = load(domain).tuned({})
    # A file that holds nothing but earlier settings may be replaced.
    inputs = [path for path in loaded.files if loaded.model.plan.sources.get(path) != ("tuning",)]
    _check_files(out, plot, force, [*inputs, *(corpus or ())])
    names = dict.fromkeys(levels("recogniser", recogniser, str.lower) or ("",))
    bench = Bench(loaded, [Hearing(name, confusion=confusion).checked() for name in names], breadth, seed)
    samples = samples_for(loaded, corpus or (), replies or (None if corpus else _SIMULATED_REPLIES), seed)
    training, test = split(samples, held_out, seed)
    with progress("questions") as show:
        search = Search(bench, training, bool(corpus), show)
    settings, source = search.best(loss / 100), "from the corpus" if corpus else "of a simulated user"
    scored = Scorer(bench, test)
    rows = before_and_after(scored({}), scored(settings), seed)
    note = f"Chosen on {len(training):,} replies {source}, and scored on {len(test):,} others, with {breadth} grammars."
    contents = {out: tuning_text(settings, f"Written by ontovox tune. {note}").encode()}
    if plot:
        from ontovox.research.plots import drawn
        from ontovox.research.tuning.picture import picture

        contents[plot] = drawn(picture(bench, search, scored, loss, source), plot.suffix[1:].lower())
    write_files(contents, replace=force)
    result = {
        "file": str(out),
        "note": note,
        "tuned_on": len(training),
        "scored_on": len(test),
        "too_few_replies": sorted({str(sample.asked) for sample in samples} - search.sizes.keys()),
        "rows": rows,
        "questions": [search.described(name, settings) for name in search.sizes],
        "settings": {name: setting._asdict() for name, setting in settings.items()},
    }
    if as_json:
        print_json(result)
    else:
        _show(result, out, plan, loss)


def _check_files(out: Path, plot: Path | None, force: bool, inputs: list[Path]) -> None:
    check_out(out, force, inputs)
    if plot:
        from ontovox.research.plots import FORMATS

        if plot.suffix[1:].lower() not in FORMATS or plot == out:
            raise OntovoxError("a plot needs a name of its own, which ends in .svg or .pdf", Place(plot))
        check_out(plot, force, inputs)


def _show(result: Mapping[str, Any], out: Path, plan: Path, loss: float) -> None:
    if result["questions"]:
        print_table(result["questions"])
    print_table([_shown(row) for row in result["rows"]])
    print_text(
        f"{result['note']} CA is concept accuracy; it and coverage are in per cent. Brackets hold 95% intervals."
    )
    if few := result["too_few_replies"]:
        print_text(f"Left as they are, with too few replies to tune on: {', '.join(few)}.")
    for row in (row for row in result["rows"] if row["recogniser"] and -100 * row["change"]["value"] > loss):
        print_text(f"The held-out replies lost more than --loss allows ({row['recogniser']}). More replies would help.")
    if result["settings"] and plan.is_relative_to(BUNDLED / "plans"):
        print_text(f"To use the settings, write a plan beside {out} that says `include: [{plan.name}, {out.name}]`.")
    elif result["settings"]:
        print_text(f"To use the settings, put {out} beside the plan, and add {out.name} to the plan's `include`.")
    else:
        print_text(f"No smaller grammar is safe on these replies, so {out} sets nothing. Try more, or a larger --loss.")


def _shown(row: Mapping[str, Any]) -> dict[str, str]:
    scale, digits = (1, 0) if row["measure"] == "vocabulary" else (100, 1)

    def cell(column: str, sign: str = "") -> str:
        value, *ends = (f"{scale * n:{sign}.{digits}f}" for n in row[column].values() if n is not None)
        return f"{value} [{', '.join(ends)}]" if ends else value

    name = {"vocabulary": "mean words", "coverage": "coverage"}.get(row["measure"])
    name = name or f"CA, {row['recogniser']}"
    return {"held out": name, "before": cell("before"), "after": cell("after"), "change": cell("change", "+")}
