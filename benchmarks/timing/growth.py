"""Each kind of input at a usual size and at ten times that, in processor time."""

import json
import random
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count, cycle, islice
from pathlib import Path
from timeit import Timer

from building import build_domain
from families import SUBJECT, every_relation, genetic_risk, history, relative
from forms import answer_of, calculated, choice, expression, imported, points, question

import ontovox
from ontovox.authoring.importing.starter import sample_reply
from ontovox.grammar.readers import read_grammar
from ontovox.grammar.writers import write_grammar
from ontovox.interchange import export, questionnaire, saved
from ontovox.plan.kinship import RELATIONS
from ontovox.research.study.replies import judge, samples_for
from ontovox.research.suggestions import read_replies
from timing import PYTHON, Row, duration
from timing.inputs import made_up_terms

Work = Callable[[], object]

MOST_GROWTH = 20
"""Ten would be linear, and a hundred the square. The rest allows for caches that the larger input outgrows."""
OFTEN = ("Never", "Some days", "Most days", "Every day")
REPLIES = Path(__file__).parents[2] / "tests/replies"
_numbers = count()


def links(size: int) -> list[str]:
    """New each time, since FHIRPath that has been parsed is remembered."""
    return [f"q{next(_numbers)}" for _ in range(size)]


def words(size: int) -> list[str]:
    return made_up_terms(size, random.randrange(10**6))


def plain_form(folder: Path, size: int) -> Work:
    return partial(imported, folder, *(choice(link, *OFTEN) for link in links(size)))


def form_with_rules(folder: Path, size: int) -> Work:
    items = []
    for link in links(size // 2):
        rule = {"question": link, "operator": "=", "answerBoolean": True}
        items += [question(link, "boolean"), question(f"{link}.1", "integer", enableWhen=[rule])]
    return partial(imported, folder, *items)


def form_with_texts(folder: Path, size: int) -> Work:
    items = []
    for link in links(size // 3):
        shown = question(
            f"{link}.2", "display", enableWhen=[{"question": link, "operator": "=", "answerBoolean": True}]
        )
        items += [question(f"{link}.1", "display"), question(link, "boolean"), shown]
    return partial(imported, folder, *items)


def form_with_expressions(folder: Path, size: int) -> Work:
    items = []
    for link in links(size // 2):
        test = expression("enableWhenExpression", f"{answer_of(link)}.value > 3")
        items += [
            question(link, "integer"),
            question(f"{link}.1", "boolean", extension=[test]),
            calculated(f"{link}.2", f"{answer_of(link)}.value * 2"),
        ]
    return partial(imported, folder, *items)


def form_with_a_score(folder: Path, size: int) -> Work:
    asked = links(size)
    total = calculated("total", " + ".join(map(points, asked)))
    return partial(imported, folder, *(choice(link, *OFTEN) for link in asked), total)


def form_with_options(folder: Path, size: int) -> Work:
    return partial(imported, folder, choice("kind", *words(size)))


def interview(domain: ontovox.Domain) -> ontovox.Dialogue:
    dialogue = domain.start()
    while not (turn := dialogue.turn).done:
        dialogue.reply(sample_reply(domain.model.all_items[turn.about[0]]) if turn.move == "ask" else "yes")
    return dialogue


def scale_plan(size: int) -> dict:
    names = links(size)
    data = {
        name: {"scale": "often", "question": f"How often is it {word}?"}
        for name, word in zip(names, words(size), strict=True)
    }
    return {
        "scales": {"often": {value: {"score": score} for score, value in enumerate(OFTEN)}},
        "data": data | {"total": {"derive": f"score({', '.join(names)})"}},
        "tasks": [{"enquiry": "all", "ask": names}],
    }


def scale_turn(folder: Path, size: int) -> Work:
    values = words(size)
    plan = {"data": {"kind": {"type": "choice", "values": values}}, "tasks": [{"enquiry": "all", "ask": "kind"}]}
    return lambda: build_domain(folder, plan).start().reply(f"I think {values[-1]}, most of the time")


def finding_plan(size: int, extra: Callable[[list[str]], dict]) -> tuple[dict, dict, list[str]]:
    terms, names = words(size), links(size)
    data = {name: {"concept": term} for name, term in zip(names, terms, strict=True)}
    plan = {"data": data, "tasks": [{"enquiry": "all", "ask": names}]} | extra(names)
    return plan, dict.fromkeys(terms), terms


def first_reply(extra: Callable[[list[str]], dict], folder: Path, size: int) -> Work:
    plan, parents, terms = finding_plan(size, extra)
    return lambda: build_domain(folder, plan, parents).start().reply(f"a bad {terms[0]} on the left for 3 days")


def details(names: list[str]) -> dict:
    return {"pace": "brief", "details": {detail: {"for": names} for detail in ("side", "duration", "severity")}}


def tuning(names: list[str]) -> dict:
    return {"tuning": {name: {"also": names[:3], "distance": 1} for name in names}}


def pronunciations(names: list[str]) -> dict:
    return {"pronunciations": {f"{name}x{n}": "K AE T" for name in names for n in range(10)}}


def automaton(folder: Path, size: int) -> Work:
    (folder / "a.jsgf").write_text(
        f"#JSGF V1.0; grammar a; public <a> = [i have] <b> (and <b>)*; <b> = {' | '.join(words(size))};"
    )
    return lambda: write_grammar(read_grammar(folder / "a.jsgf"), "fsg")


def corpus(folder: Path, size: int) -> Path:
    lines = [line for path in sorted(REPLIES.glob("referral-*.jsonl")) for line in path.read_text().splitlines()]
    (folder / "replies.jsonl").write_text("\n".join(random.choices(lines, k=size)))
    return folder / "replies.jsonl"


def judged_corpus(folder: Path, size: int) -> Work:
    domain, path = ontovox.load("breast-referral"), corpus(folder, size)
    domain.start().reply("she has a lump")
    return lambda: [judge(each, each.opened(domain, 4), each.text) for each in samples_for(domain, [path], None, 0)]


def family(size: int, is_vague: bool = False) -> list[dict]:
    many = [
        member for member in every_relation() if not (kin := RELATIONS[member["relation"]]).most and kin.sex != "male"
    ]
    chosen = ((member, random.randrange(30, 70)) for member in islice(cycle(many), size))
    if is_vague:
        return [relative(member["relation"], age=[age, age + 9]) for member, age in chosen]
    return [relative(member["relation"], member.get("side"), age=age) for member, age in chosen]


def gene_model(is_vague: bool, folder: Path, size: int) -> Work:
    women = [member | {"sex": "female"} for member in family(size, is_vague)]

    def risk() -> None:
        assert genetic_risk().decide(SUBJECT | {"relatives": women}).facts["lifetime_risk"]

    return risk


def family_export(format: str, folder: Path, size: int) -> Work:
    return partial(export, history(*family(size)), format)


def recording(folder: Path, size: int) -> Work:
    from ontovox.speech.audio import read_audio, silence, wav_bytes

    return partial(read_audio, wav_bytes(silence(size)))


def long_reply(folder: Path, size: int) -> Work:
    domain = ontovox.load("breast-referral")
    domain.start().reply("she has a lump")
    lines = corpus(folder, 20 * size).read_text().splitlines()
    said = ". ".join(json.loads(line)["text"] for line in lines).split()
    return lambda: [domain.start().reply(" ".join(said[at : at + size])) for at in range(0, 20 * size, size)]


KINDS: dict[str, tuple[int, str, Callable[[Path, int], Work]]] = {
    "Importing a Questionnaire": (200, "questions", plain_form),
    "Importing skip rules": (200, "questions", form_with_rules),
    "Importing display items": (180, "items", form_with_texts),
    "Importing expressions": (20, "expressions", form_with_expressions),
    "Importing a score": (9, "questions", form_with_a_score),
    "Importing options": (100, "options", form_with_options),
    "A whole interview on a scale": (50, "questions", lambda f, n: partial(interview, build_domain(f, scale_plan(n)))),
    "Exporting a Questionnaire": (
        100,
        "questions",
        lambda f, n: partial(questionnaire, build_domain(f, scale_plan(n))),
    ),
    "Exporting a response": (
        30,
        "answers",
        lambda f, n: partial(export, saved(interview(imported(f, *(choice(k, *OFTEN) for k in links(n)))[0])), "fhir"),
    ),
    "Loading a choice, and a reply": (200, "values", scale_turn),
    "Loading details, and a reply": (50, "findings", partial(first_reply, details)),
    "Loading `tuning`, and a reply": (50, "findings", partial(first_reply, tuning)),
    "Loading `pronunciations`, and a reply": (50, "findings", partial(first_reply, pronunciations)),
    "Writing `fsg`": (500, "terms", automaton),
    "Judging a corpus": (100, "replies", judged_corpus),
    "Reading replies for `suggest`": (2000, "replies", lambda f, n: partial(read_replies, corpus(f, n))),
    "Twenty replies": (25, "words each", long_reply),
    "A gene model": (20, "relatives", partial(gene_model, False)),
    "A gene model, with no sides or exact ages": (20, "relatives", partial(gene_model, True)),
    "Drawing a pedigree": (40, "relatives", partial(family_export, "pedigree")),
    "Exporting a family as FHIR": (40, "relatives", partial(family_export, "fhir-family")),
    "A family's summary": (40, "relatives", partial(family_export, "html")),
    "Reading a recording": (6, "seconds", recording),
}


def seconds(work: Work) -> float:
    return Timer(work, timer=time.process_time).timeit(1)


def rows(folder: Path, seed: int) -> Iterator[Row]:
    random.seed(seed)
    genetic_risk()
    for what, (size, things, prepared) in KINDS.items():
        usual = min(seconds(prepared(folder, size)) for _ in range(2))
        large = seconds(prepared(folder, size * 10))
        beside = f"{large / usual:.1f} times {size:,} ({duration(usual)})"
        row = Row(what, f"{size * 10:,} {things}", PYTHON, duration(large), beside)
        # Each term of a FHIRPath sum searches every answer, so there the work is as the square.
        is_square = prepared is form_with_a_score
        yield row if is_square else row._replace(target=f"at most {MOST_GROWTH}", met=large <= MOST_GROWTH * usual)
