"""The single-gene model: its inference, its ranges, when it gives no figure, and how it is said."""

import random
import time
from itertools import product
from math import prod
from statistics import NormalDist

import pytest
from families import SUBJECT, every_relation, genetic_risk, history, relative

import ontovox
from ontovox.interchange.reader import checked
from ontovox.interchange.summary import summary
from ontovox.plan.conditions import bounds
from ontovox.plan.genes import peeling

FIGURES = ("carrier_probability", "lifetime_risk")
MOTHER = relative("mother", age=35)


def decided(*relatives, **subject):
    return genetic_risk().decide(SUBJECT | {"relatives": list(relatives)} | subject)


def risk(*relatives, **subject):
    return decided(*relatives, **subject).facts["lifetime_risk"]


def well(relation, age, **more):
    return {"relation": relation, "age": age} | more


@pytest.mark.parametrize(
    ("relatives", "published"),
    [
        *(
            ([relative("mother", age=age)], published)
            for age, published in zip(range(25, 80, 10), (21.1, 16.5, 13.2, 11.0, 9.6, 8.8), strict=True)
        ),
        ([MOTHER, relative("sister", age=35)], 43.7),
        ([relative("mother", age=45), relative("sister", age=55)], 30.0),
        ([MOTHER, relative("aunt", "maternal", age=35)], 41.4),
    ],
)
def test_the_risk_is_close_to_the_published_tables(relatives, published):
    assert risk(*relatives, age=20) == pytest.approx(published, abs=1.5)


def enumerated(parents, likelihoods, frequency, target):
    """Sums over every genotype of everybody. Parents come before their children."""
    totals = [0, 0, 0]

    def extend(genotypes, weight):
        if (at := len(genotypes)) == len(parents):
            totals[genotypes[target]] += weight
            return
        a, b = (genotypes[parent] / 2 for parent in parents[at]) if parents[at] else (frequency, frequency)
        for copies, chance in enumerate(((1 - a) * (1 - b), a + b - 2 * a * b, a * b)):
            if chance:
                extend([*genotypes, copies], weight * chance * likelihoods[at][copies])

    extend([], 1)
    return [total / sum(totals) for total in totals]


@pytest.mark.parametrize("seed", range(30))
def test_peeling_agrees_with_enumeration_on_any_small_pedigree(seed):
    rng, people, couples = random.Random(seed), [peeling.Person()], []
    while len(people) < 7:
        someone, other, third = rng.choice(people), peeling.Person(), peeling.Person()
        if couples and rng.random() < 0.3:
            people.append(rng.choice(couples).have(other))
        elif someone.parents or rng.random() < 0.5:
            couples.append(peeling.Couple(*rng.sample([someone, other], 2)))
            people += [other, couples[-1].have(third)]
        else:
            couples.append(peeling.Couple(other, third))
            couples[-1].have(someone)
            people = [other, third, *people]
    for person in people:
        person.likelihood = [rng.random() for _ in range(3)]
    parents = [person.parents and list(map(people.index, person.parents.partners)) for person in people]
    frequency, target = rng.uniform(0.001, 0.5), rng.randrange(len(people))
    expected = enumerated(parents, [person.likelihood for person in people], frequency, target)
    assert peeling.genotypes(people[target], frequency) == pytest.approx(expected)


PARENTS = {
    "self": ("mother", "father"),
    "sister": ("mother", "father"),
    "mother": ("maternal grandmother", "maternal grandfather"),
    "maternal aunt": ("maternal grandmother", "maternal grandfather"),
    "father": ("paternal grandmother", "paternal grandfather"),
    "paternal aunt": ("paternal grandmother", "paternal grandfather"),
    "paternal link": ("paternal grandmother", "paternal grandfather"),
    "paternal cousin": ("paternal link", "link's partner"),
    "maternal half_sister": ("mother", "stepfather"),
    "daughter": ("self", "partner"),
    "sibling": ("mother", "father"),
    "niece": ("sibling", "sibling's partner"),
}
WOMEN = [name for name in PARENTS if name not in ("self", "father", "paternal link", "sibling")]
WOMEN += ["maternal grandmother", "paternal grandmother"]
CURVES = [(0.1, NormalDist(68.99, 15.387)), *[(0.928, NormalDist(55.435, 15.387))] * 2]


def with_ancestors(name):
    return [*(each for parent in PARENTS.get(name, ()) for each in with_ancestors(parent)), name]


@pytest.mark.parametrize("seed", range(25))
def test_the_figures_agree_with_enumeration_on_random_families(seed):
    rng, names = random.Random(seed), range(99)
    while len(names) > 11:
        told = {name: (rng.random() < 0.7, rng.randint(25, 85)) for name in rng.sample(WOMEN, rng.randint(1, 4))}
        names = list(dict.fromkeys(each for name in ("self", *told) for each in with_ancestors(name)))
    age, relatives, unaffected = rng.randint(18, 75), [], []
    for name, (is_affected, at) in told.items():
        side, _, relation = name.rpartition(" ")
        member = (relative(relation, age=at) if is_affected else well(relation, at)) | {"sex": "female"}
        (relatives if is_affected else unaffected).append(member | ({"side": side} if side else {}))

    def likelihood(is_affected, at):
        return [ever * curve.pdf(at) if is_affected else 1 - ever * curve.cdf(at) for ever, curve in CURVES]

    told["self"] = (False, age)
    parents = [[names.index(parent) for parent in PARENTS.get(name, ())] for name in names]
    likelihoods = [likelihood(*told[name]) if name in told else [1, 1, 1] for name in names]
    chances = enumerated(parents, likelihoods, 0.0033, names.index("self"))
    spared = map(prod, zip(chances, likelihood(False, 80), (1 / now for now in likelihood(False, age)), strict=True))
    facts = decided(*relatives, age=age, unaffected_relatives=unaffected).facts
    assert [facts[name] for name in FIGURES] == pytest.approx(
        [100 - 100 * chances[0], 100 - 100 * sum(spared)], abs=0.06
    )


@pytest.mark.parametrize("seed", range(15))
def test_a_range_runs_from_the_least_to_the_most_that_the_details_could_give(seed):
    rng = random.Random(seed)
    relations = rng.sample(["aunt", "aunt", "grandmother", "half_sister", "cousin", "great_aunt"], 2)
    ages = [sorted(rng.sample(range(20, 90), 2)) for _ in range(4)]

    def figures(sides, ages):
        relatives = [
            relative(*each[:2], age=each[2], sex="female") for each in zip(relations, sides, ages, strict=False)
        ]
        facts = decided(
            *relatives,
            age=min(ages[2], 79) if sides[0] else [min(end, 79) for end in ages[2]],
            unaffected_relatives=[well("sister", ages[3])],
        ).facts
        return [bounds(facts[name]) for name in FIGURES]

    cases = [figures(sides, each) for sides in product(("maternal", "paternal"), repeat=2) for each in product(*ages)]
    for found, *each in zip(figures((None, None), ages), *cases, strict=True):
        assert found == (min(low for low, _ in each), max(high for _, high in each))


def test_many_unknown_sides_still_give_a_range_that_holds_every_case():
    ages = range(40, 80, 6)
    low, high = risk(*(relative("aunt", age=age) for age in ages))
    for sides in product(("maternal", "paternal"), repeat=len(ages)):
        assert low <= risk(*(relative("aunt", side, age=age) for side, age in zip(sides, ages, strict=True))) <= high


def test_an_unknown_age_gives_a_range():
    assert risk(relative("mother", age=None)) == [risk(relative("mother", age=age)) for age in (120, 0)]
    assert risk(MOTHER, unaffected_relatives=[{"relation": "sister"}])[1] == risk(MOTHER)


def test_a_woman_with_another_cancer_is_unaffected_to_her_known_age():
    sister = relative("sister", site="bowel", age=60)
    assert risk(MOTHER, sister) == risk(MOTHER, unaffected_relatives=[well("sister", 60)]) < risk(MOTHER)
    assert risk(MOTHER, sister | {"age": 85}) == risk(MOTHER, unaffected_relatives=[well("sister", 85)])
    assert risk(MOTHER, relative("father", site="prostate")) == risk(MOTHER)


def test_identical_twins_have_one_genotype():
    sister, aunt = relative("sister", age=35), relative("aunt", "maternal", age=35)
    alone, identical = risk(sister), risk(sister | {"twin": "identical", "twin_of": "self"})
    assert identical == risk(sister | {"twin": "identical"}) > alone + 5
    assert risk(sister | {"twin": "fraternal"}) == alone
    assert risk(sister | {"twin": "unspecified"}) == [alone, identical]
    assert risk(aunt | {"twin": "identical", "twin_of": "mother"}) == risk(MOTHER)
    assert risk(sister | {"twin": "identical", "twin_of": "sister"}) == alone
    assert alone < risk(*[sister | {"twin": "identical"}] * 2) != risk(sister, sister)
    assert risk(MOTHER, unaffected_relatives=[well("brother", 38, twin="identical")]) == risk(MOTHER)


@pytest.mark.parametrize(
    ("changes", "why"),
    [
        ({"sex": "male"}, "only for women"),
        ({"own_cancer": True}, "have not had breast"),
        ({"known_mutation": True}, "gene fault is known"),
        ({"other_syndrome": True}, "gene fault is known"),
        ({"jewish_ancestry": True}, "Jewish ancestry"),
        ({"relatives": [relative("cousin", "paternal", "ovarian")]}, "ovarian cancer in the family"),
        ({"relatives": [relative("uncle", "paternal")]}, "a man in the family"),
        *(({name: None}, "what I do not know") for name in [*SUBJECT, "relatives"]),
        ({"relatives": [relative("cousin", "paternal")]}, "what I do not know"),
        ({"relatives": [relative("aunt", "paternal", None)]}, "what I do not know"),
    ],
)
def test_no_figure_is_given_where_the_model_may_not_apply(changes, why):
    result = decided(MOTHER, **changes)
    assert result.facts.keys().isdisjoint(FIGURES)
    assert why in result.advice[-1] and "in 100" not in " ".join(result.advice)
    assert "estimates" not in history(MOTHER, **changes)


def test_there_is_no_risk_to_80_for_someone_older():
    result = decided(MOTHER, age=83)
    assert "lifetime_risk" not in result.facts and "only goes up to age 80" in result.advice[-1]


def told(*replies, **known):
    dialogue = genetic_risk().start(known=SUBJECT | known, pace="stepwise", verify="none")
    for reply in replies:
        dialogue.reply(reply)
    return dialogue


def test_a_family_that_may_have_more_members_has_no_figure():
    dialogue = told("my mother had breast cancer in one breast at 35")
    assert dialogue.turn.facts.keys().isdisjoint(FIGURES) and dialogue.result.facts.keys().isdisjoint(FIGURES)
    turn = dialogue.reply("I don't know")
    assert turn.facts.keys().isdisjoint(FIGURES) and "the full list of relatives" in turn.say


def test_the_closing_words_give_the_figure_and_keep_the_outcome():
    dialogue = told("my mother had breast cancer in one breast at 35", "nobody else", age=25)
    assert dialogue.turn.say.startswith("Outcome: a referral to a family history clinic")
    assert "about 17 in 100, against 8 in 100 for women in general" in dialogue.turn.say
    assert "Manchester" not in dialogue.turn.say
    assert "against 4 in 100" in decided(MOTHER, age=65).advice[-1]
    assert "between 12 and 15 in 100" in decided(relative("mother", age=[40, 49]), age=25).advice[-1]


@pytest.mark.parametrize(
    "question",
    [
        "what is my risk?",
        "what are my chances of getting breast cancer?",
        "am I at high risk",
        "will I get cancer?",
        "what's my breast cancer risk?",
    ],
)
@pytest.mark.parametrize("at", ["age", "own_cancer", "relatives"])
def test_the_risk_asked_for_early_comes_at_the_end(question, at):
    dialogue = genetic_risk().start(at=at)
    turn = dialogue.reply(question)
    assert "at the end" in turn.say and at in turn.about
    assert not (turn.facts or turn.pending or dialogue.result.unread)


def test_what_is_said_beside_the_question_is_kept():
    turn = told("my mum had breast cancer at 35, what's my risk?").turn
    assert "at the end" in turn.say and turn.facts["relatives"][0]["cancers"] == [{"site": "breast", "age": 35}]


def test_an_answer_beside_the_question_is_taken_and_the_figure_is_said_once():
    turn = told("my mother had breast cancer in one breast at 35", "no, nobody else. What is my risk?").turn
    assert turn.done and turn.say.count("your chance of breast cancer") == 1


def test_the_figure_is_given_at_the_read_back_but_not_while_something_awaits_confirmation():
    dialogue = genetic_risk().start(known=SUBJECT, pace="stepwise")
    dialogue.reply("my mother had breast cancer in one breast at 35")
    assert dialogue.reply("nobody else").move == "review"
    assert "about 16 in 100" in dialogue.reply("what is my risk?").say
    assert dialogue.reply("I think my aunt may have had ovarian cancer").move == "confirm"
    assert "in 100" not in dialogue.reply("what is my risk?").say


def test_nobody_is_promised_a_figure_that_they_will_not_get():
    assert "only for women" in told("what is my risk?", sex="male").turn.say
    assert "cannot put a figure" in ontovox.load("breast-referral").start().reply("what is my risk?").say


def test_authors_notes_are_for_professionals():
    both = {"relation": "mother", "cancers": [*MOTHER["cancers"], {"site": "ovarian", "age": 50}]}
    dialogue = told(relatives=[both])
    assert "Ontovox" not in dialogue.turn.say + told("why do you ask?").turn.say
    assert "NICE CG164; Ontovox, where one relative had both" in [each.source for each in dialogue.result.reasons]
    top, _, rest = summary(history(both), None).partition("</section>")
    assert "one relative had both" in rest and "one relative had both" not in top
    assert "The Manchester score gives points" in rest


def test_the_summary_plots_a_range_as_a_band():
    exact, rough = (summary(checked(history(relative("mother", age=age))), None) for age in (35, [30, 49]))
    assert "<polygon" in rough and "<polygon" not in exact
    assert 'aria-label="Chance of breast cancer from now, by age. By 80, about 16 in 100' in exact


def test_a_damaged_plot_is_refused():
    document = history(MOTHER)
    document["estimates"][0]["by_age"][0]["risk"] = ["<script>", 1]
    with pytest.raises(ontovox.OntovoxError, match="damaged: estimates"):
        checked(document)


def test_fifty_rough_relatives_are_instant():
    women = [each for each in every_relation() if each["relation"] in ("aunt", "great_aunt", "niece", "cousin")]
    family = [relative(women[n % 7]["relation"], age=[30 + n, 39 + n], sex="female") for n in range(50)]
    started = time.process_time()
    assert 0 < min(risk(*family)) < 100
    assert time.process_time() - started < 1


RECESSIVE = """
ontology: [kinship.owl]
data:
  age: {type: integer}
  sex: {type: choice, values: [female, male]}
  kin: {members: {relation: {type: relation, concept: person}, side: {type: side}, onset: {type: integer}}}
  carrier: {derive: iron.carrier}
  risk: {derive: iron.risk}
genes:
  iron:
    condition: iron overload
    population: men in general
    frequency: 0.1
    inheritance: recessive
    penetrance: {male: {susceptible: {20: 0, 60: 0.8}, others: {}}}
    until: 70
    family: kin
    affected: {when: "true", onset: onset}
tasks:
  - {enquiry: family, ask: [age, sex, kin]}
  - {action: test, after: [family], when: risk > 10, say: Have a blood test.}
"""


def test_a_recessive_gene_with_its_own_curve_serves_in_a_condition(tmp_path):
    (tmp_path / "iron.yaml").write_text(RECESSIVE)
    domain, man = ontovox.load(tmp_path / "iron.yaml"), {"age": 20, "sex": "male"}
    result = domain.decide(man | {"kin": [{"relation": "brother", "onset": 40}]})
    # Each parent gave the brother the allele, and passes it on again with a chance of 0.55.
    assert (result.facts["risk"], result.facts["carrier"]) == pytest.approx(
        (80 * 0.55**2, 100 - 100 * 0.45**2), abs=0.06
    )
    assert result.advice[0] == "Have a blood test."
    assert domain.decide(man | {"kin": []}).facts["risk"] == 0.8
    assert "could not fit" in domain.decide(man | {"kin": [{"relation": "sister", "onset": 40}]}).advice[-1]


@pytest.mark.parametrize(
    ("right", "wrong", "cause"),
    [
        ("frequency: 0.1", "frequency: 10", "frequency is above 0"),
        ("60: 0.8", "60: 0.8, 70: 0.5", "never falls"),
        ("family: kin", "family: age", "unknown family"),
        ("onset: onset", "onset: side", "unknown number"),
        ('when: "true"', "in: ills, when: ill", "unknown list"),
        ("iron.risk", "iron.rsk", "unknown figure"),
        ("until: 70", "until: 70\n    no_figure: [{when: age, because: of age}]", "is a number"),
        ("[female, male]", "[f, m]", "a gene needs"),
    ],
)
def test_a_mistake_in_a_gene_is_named(tmp_path, right, wrong, cause):
    (tmp_path / "iron.yaml").write_text(RECESSIVE.replace(right, wrong))
    with pytest.raises(ontovox.OntovoxError, match=cause):
        ontovox.load(tmp_path / "iron.yaml")
