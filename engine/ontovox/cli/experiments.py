"""`ontovox experiment` and `ontovox grammar prune`."""

import math
from pathlib import Path
from typing import Annotated, Any

import typer

from ontovox.cli import options
from ontovox.cli.output import print_json, print_table, print_text
from ontovox.cli.writing import Force, write_out
from ontovox.errors import OntovoxError

app = typer.Typer(help="Experiments on N-best lists, coverage and pronouns.", no_args_is_help=True)

Replies = Annotated[
    int | None, typer.Option(min=1, max=100_000, help="How many replies. Default: 300, or the whole corpus.")
]
HeldOut = Annotated[float, typer.Option(metavar="SHARE", help="The share of the replies that is kept for testing.")]
_SIMULATED_REPLIES = 300


@app.command()
def nbest(
    domain: options.DomainName,
    corpus: options.Corpus = None,
    most: Annotated[int, typer.Option(metavar="N", min=1, max=100, help="The longest list to try.")] = 10,
    cost: Annotated[float, typer.Option(min=0, help="How many right answers one false alarm cancels.")] = 1,
    tolerance: options.ToleranceOrTuning = None,
    reader: options.Readers = None,
    recogniser: Annotated[str, typer.Option(help="simulated, neural or pocketsphinx.")] = "simulated",
    voice: Annotated[str, typer.Option(help="The synthetic voice that a real recogniser hears.")] = "",
    noise: Annotated[str, typer.Option(help="clean, white, babble, reverberation or telephone.")] = "clean",
    snr: options.Snr = 10,
    confusion: options.Confusion = 0.1,
    replies: Replies = None,
    seed: options.Seed = 0,
    as_json: options.Json = False,
) -> None:
    """Right answers and false alarms against the length of the N-best list, and the best length.

    unfiltered takes the top hypothesis, filtered the first that means something, and pooled is what dialogues
    do: hypotheses with the same meaning add up.
    """
    from ontovox.research.experiments.nbest import best_depths, nbest_curves
    from ontovox.research.study.channels import Hearing

    hearing = Hearing(recogniser, voice, 1.0, noise, snr, confusion)
    if not hearing.is_audio and (voice or noise != "clean"):
        raise OntovoxError("a voice or noise needs --recogniser neural or pocketsphinx")
    if not math.isfinite(cost):
        raise OntovoxError(f"the cost of a false alarm cannot be {cost}")
    loaded, samples, source = _replies(domain, corpus, replies, seed, reader)
    rows = nbest_curves(loaded, samples, hearing.checked(), tolerance, most, cost, seed)
    best = best_depths(rows)
    choices = ", ".join(f"{n} for {method}" for method, n in best.items())
    result = {"source": f"{source}, {hearing.description}", "rows": rows, "cost": cost, "best_n": best}
    _show(result, f"If a false alarm costs {cost:g}, the best N is {choices}.", as_json)


@app.command()
def coverage(
    domain: options.DomainName,
    corpus: options.Corpus = None,
    held_out: HeldOut = 0.3,
    tolerance: options.ToleranceOrTuning = None,
    replies: Replies = None,
    seed: options.Seed = 0,
    as_json: options.Json = False,
) -> None:
    """Coverage of held-out replies, against how many replies the grammar was pruned to."""
    from ontovox.research.experiments.pruning import coverage_growth, split

    loaded, samples, source = _replies(domain, corpus, replies, seed)
    training, test = split(loaded, samples, tolerance, held_out)
    result = {"source": source, "held_out": len(test), "rows": coverage_growth(training, test)}
    _show(result, f"Coverage is the share of {len(test)} held-out replies that are sentences of the grammar.", as_json)


@app.command()
def pronouns(
    domain: options.DomainName,
    corpus: options.Corpus = None,
    replies: Replies = None,
    seed: options.Seed = 0,
    as_json: options.Json = False,
) -> None:
    """Compare `pronouns: subject` with `pronouns: object`, on the labelled replies that have a pronoun."""
    from ontovox.research.experiments.pronouns import compare_preferences

    loaded, samples, source = _replies(domain, corpus, replies, seed)
    result: dict[str, Any] = {"source": source} | compare_preferences(loaded, samples, seed)
    differing, gap = result["read_differently"], result["subject_less_object"]
    lines = [f"The preference changes the reading of {len(differing)} of these replies."]
    lines += [f"  {text}" for text in differing[:10]]
    if gap["low"] is not None:
        lines.append("Subject less object: {mean:+.1%} correct (95% interval {low:+.1%} to {high:+.1%}).".format(**gap))
    _show(result, "\n".join(lines), as_json)


def prune(
    domain: options.DomainName,
    corpus: Annotated[
        list[Path] | None,
        typer.Argument(metavar="[CORPUS]...", help="JSON Lines. Default: a simulated user's replies."),
    ] = None,
    out: Annotated[Path | None, typer.Option("--out", "-o", metavar="FILE", help="Write one pruned grammar.")] = None,
    level: Annotated[str, typer.Option(help="What --out loses if unused: rules, or words as well.")] = "rules",
    format: Annotated[str, typer.Option(help="jsgf, jsgf-plain, srgs-xml or srgs-abnf.")] = "jsgf",
    at: options.At = None,
    pace: options.Pace = None,
    held_out: HeldOut = 0.3,
    tolerance: options.ToleranceOrTuning = None,
    replies: Replies = None,
    seed: options.Seed = 0,
    force: Force = False,
    as_json: options.Json = False,
) -> None:
    """Drop what a corpus never uses, and report size, speed and the coverage lost on held-out replies.

    --out gets the opening turn's grammar, unless --at names another question.
    """
    from ontovox.api.loading import find_plan
    from ontovox.grammar.writers import write_grammar
    from ontovox.research.experiments.pruning import Pruner, pruning_effects, split

    loaded, samples, source = _replies(domain, corpus, replies, seed)
    pruner, (training, test) = Pruner(), split(loaded, samples, tolerance, held_out)
    whole = loaded.start(tolerance, known=loaded.model.stand_in, at=at, pace=pace).grammar_tree
    grammar = (pruner.for_callers if out else pruner.pruned)(whole, training, level)
    if out:
        write_out(out, write_grammar(grammar, format.lower()), force, [*(corpus or ()), find_plan(domain)])
    counts = {"training": len(training), "parsed": sum(bool(pruner.used_by(turn)) for turn in training)}
    result = {"source": source, **counts, "held_out": len(test), "rows": pruning_effects(pruner, training, test)}
    note = "Pruned against {training} replies, of which the grammar accepts {parsed}; tested on {held_out} others."
    _show(result, note.format(**result), as_json)


def _replies(
    domain: str, corpus: list[Path] | None, most: int | None, seed: int, readers: list[str] | None = None
) -> tuple[Any, list[Any], str]:
    from ontovox.api import load
    from ontovox.research.study.replies import samples_for

    loaded = load(domain, readers=options.reader_names(readers))
    samples = samples_for(loaded, corpus or (), most or (None if corpus else _SIMULATED_REPLIES), seed)
    return loaded, samples, "corpus" if corpus else "simulated user"


def _show(result: dict[str, Any], note: str, as_json: bool) -> None:
    if as_json:
        print_json(result)
    else:
        print_table(result["rows"])
        print_text(f"{note}\nSource: {result['source']}.")
