"""`ontovox grammar`."""

import gc
import sys
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ontovox.cli import options
from ontovox.cli.experiments import prune
from ontovox.cli.output import print_json, print_table, print_text
from ontovox.errors import OntovoxError, Place, located

if TYPE_CHECKING:
    from ontovox.api import Domain

app = typer.Typer(help="Export a domain's grammars, and work with JSGF and SRGS files.", no_args_is_help=True)

_FORMATS = "jsgf, srgs-xml, srgs-abnf, jsgf-plain (no tags or endless repeats), or fsg (Sphinx's automaton)."
Format = Annotated[str, typer.Option(help=_FORMATS)]
File = Annotated[Path, typer.Argument(metavar="FILE", help="A grammar in JSGF, SRGS XML or SRGS ABNF.", readable=False)]
Source = Annotated[str, typer.Argument(metavar="FILE|DOMAIN", help="A JSGF or SRGS file, a bundled domain or a plan.")]
Rules = Annotated[list[str] | None, typer.Option("--rule", metavar="NAME", help="Start from this root or public rule.")]
Weights = Annotated[
    list[Path] | None,
    typer.Option("--corpus", metavar="FILE", help="Weight it by these replies: JSON Lines, CSV or text. Repeatable."),
]


@app.callback()
def _collect_seldom() -> None:
    # A large grammar is millions of lasting objects, which the collector would otherwise inspect again and again.
    gc.set_threshold(1_000_000)


@app.command()
def export(
    domain: options.DomainName,
    format: Annotated[str, typer.Option(help=f"{_FORMATS} For a language model, json-schema.")] = "jsgf",
    tolerance: options.ToleranceOrTuning = None,
    at: options.At = None,
    pace: options.Pace = None,
    breadth: options.Breadth = "core",
    corpus: Weights = None,
    distance: options.Distance = None,
    ic_distance: options.IcDistance = None,
    as_json: options.Json = False,
) -> None:
    """Print one turn's grammar, for a speech recogniser or a language model.

    It is the opening turn's, unless --at names another question. A member's item is named as in rooms.area.
    """
    from ontovox.api import load

    loaded = load(domain, distance, ic_distance, readers=())
    text = loaded.grammar(format.lower(), tolerance, at, pace, breadth, _replies(corpus, loaded, at, pace))
    _print_grammar(text, format, as_json)


@app.command()
def lexicon(
    source: Source,
    format: Annotated[str, typer.Option(help="cmu, or pls (W3C, in IPA).")] = "cmu",
    breadth: options.Breadth = "core",
    distance: options.Distance = None,
    ic_distance: options.IcDistance = None,
    as_json: options.Json = False,
) -> None:
    """Print a pronunciation for every word of a domain's grammars, or of a grammar file."""
    from ontovox.grammar.readers import is_grammar_file, read_grammar
    from ontovox.speech.pronouncing import write_lexicon

    if is_grammar_file(Path(source)):
        _refuse_for_files(breadth=breadth, distance=distance, ic_distance=ic_distance)
        text = write_lexicon(read_grammar(source).vocabulary(), {}, format.lower())
    else:
        from ontovox.api import load
        from ontovox.api.spoken import every_word

        domain = load(source, distance, ic_distance, readers=())
        text = write_lexicon(every_word(domain, breadth), domain.model.plan.pronunciations, format.lower())
    _print_grammar(text, format, as_json, "lexicon")


@app.command()
def match(
    file: File,
    text: Annotated[str, typer.Argument(help="The whole utterance, in quotes.")],
    rules: Rules = None,
    as_json: options.Json = False,
) -> None:
    """Say whether a grammar file accepts a text.

    The root and every public rule are tried. Exit status is 0 if accepted, 1 if not, and 2 if the file is invalid.
    """
    from ontovox.grammar.automaton import Derivation
    from ontovox.grammar.parsing import derive, literal_value, tags_of
    from ontovox.grammar.readers import read_grammar
    from ontovox.grammar.tree import ANY_PUBLIC

    if any("\ud800" <= letter <= "\udfff" for letter in text):  # Python's stand-ins for bytes that it cannot decode.
        raise OntovoxError(f"the text is not in this locale's encoding, {sys.getfilesystemencoding()}; use UTF-8")
    with located(Place(file)):
        found = derive(read_grammar(file).activated(rules or ()), text)
    if found and found.rule == ANY_PUBLIC and isinstance(found.parts[0], Derivation):
        found = found.parts[0]
    tags = tags_of(found) if found else []
    if as_json:
        print_json({"accepted": bool(found), "rule": found and found.rule, "tags": tags, "value": literal_value(tags)})
    else:
        print_text("\n".join([f"accepted by {found.rule}", *(f"  {{{tag}}}" for tag in tags)]) if found else "rejected")
    raise typer.Exit(0 if found else 1)


@app.command()
def sample(
    source: Source,
    count: Annotated[int, typer.Option("--count", "-n", min=1, max=1_000_000, help="How many sentences.")] = 10,
    seed: Annotated[int, typer.Option(help="The same seed gives the same sentences.")] = 0,
    rules: Rules = None,
    tolerance: options.ToleranceOrTuning = None,
    at: options.At = None,
    pace: options.Pace = None,
    breadth: options.Breadth = "core",
    corpus: Weights = None,
    as_json: options.Json = False,
) -> None:
    """Print random sentences of a grammar file, or of one turn of a domain."""
    from ontovox.grammar.readers import is_grammar_file, read_grammar
    from ontovox.grammar.sampler import samples

    if is_grammar_file(Path(source)):
        _refuse_for_files(at=at, pace=pace, breadth=breadth, corpus=corpus or None)
        grammar = read_grammar(source)
    else:
        from ontovox.api import load
        from ontovox.api.grammars import with_weights

        loaded = load(source, readers=())
        grammar = with_weights(loaded.grammar_tree(tolerance, at, pace, breadth), _replies(corpus, loaded, at, pace))
    with located(Place(source)):
        drawn = list(islice(samples(grammar.activated(rules) if rules else grammar, seed), count))
    if as_json:
        print_json([{"text": one.text, "tags": one.tags} for one in drawn])
    else:
        print_text("\n".join(one.text for one in drawn))


@app.command()
def convert(
    file: File,
    format: Format = "srgs-xml",
    language: Annotated[str, typer.Option(metavar="CODE", help="Declare this language, such as en-US.")] = "",
    as_json: options.Json = False,
) -> None:
    """Print a grammar file in another format, as one file.

    Whatever the format cannot hold is reported on standard error.
    """
    from ontovox.grammar.conversion import caveats, in_language
    from ontovox.grammar.readers import read_grammar
    from ontovox.grammar.writers import write_grammar

    grammar = in_language(read_grammar(file), language) if language else read_grammar(file)
    with located(Place(file)):
        text = write_grammar(grammar, format.lower())
    for caveat in caveats(grammar, format.lower()):
        print(f"ontovox: {file}: warning: {caveat}", file=sys.stderr)
    _print_grammar(text, format, as_json)


@app.command()
def size(
    source: Source,
    at: options.At = None,
    pace: options.Pace = None,
    breadth: options.Breadth = "core",
    distance: options.Distance = None,
    ic_distance: options.IcDistance = None,
    as_json: options.Json = False,
) -> None:
    """Measure a grammar file, or show how one turn's grammar grows from tolerance 1 to 4."""
    from ontovox.grammar.readers import is_grammar_file, read_grammar
    from ontovox.grammar.size import PERPLEXITY, measure

    if is_grammar_file(Path(source)):
        _refuse_for_files(at=at, pace=pace, breadth=breadth, distance=distance, ic_distance=ic_distance)
        with located(Place(source)):
            rows, note = [measure(read_grammar(source).activated())._asdict()], PERPLEXITY
    else:
        from ontovox.api import load
        from ontovox.api.grammar_sizes import grammar_sizes

        rows = grammar_sizes(load(source, distance, ic_distance, readers=()), at, pace, breadth)
        note = f"Concepts are the data items and related concepts that a reply may name. {PERPLEXITY}"
    if as_json:
        print_json(rows)
    else:
        print_table(rows)
        print_text(note)


def _replies(corpus: list[Path] | None, domain: "Domain", at: str | None, pace: str | None) -> list[str] | None:
    """The corpus without its replies to questions of another type than this turn's."""
    if not corpus:
        return None
    from ontovox.research.suggestions import read_replies

    items = domain.model.all_items
    asked = [at] if at in items else domain.asking(at, pace=pace).turn.about
    types = {items[name].type for name in asked if name in items}
    said = (each for path in corpus for each in read_replies(path))
    return [text for text, item, _ in said if item not in items or items[item].type in types]


def _print_grammar(text: str, format: str, as_json: bool, key: str = "grammar") -> None:
    if as_json:
        print_json({"format": format, key: text})
    else:
        sys.stdout.buffer.write(text.encode())


def _refuse_for_files(**given: object) -> None:
    for name, value in given.items():
        if value is not None and (name, value) != ("breadth", "core"):
            raise OntovoxError(f"--{name.replace('_', '-')} is for a domain, not a grammar file")


app.command()(prune)
