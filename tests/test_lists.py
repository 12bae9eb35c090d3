"""Collections whose members are things: adding several, pointing at one, correcting and removing."""

import json
import random
from itertools import islice

import lists
import pytest
from building import build_domain, talk
from typer.testing import CliRunner

from ontovox import OntovoxError
from ontovox.cli.grammar import app
from ontovox.grammar.parsing import parse
from ontovox.grammar.sampler import samples
from ontovox.plan.given_values import checked

TWO = "TV and laptop"
TOLD = f"{TWO} | 500 | yes | 900 | no"
READ_BACK = f"{TOLD} | no | 100"
AS_TOLD = "TV 500 yes, laptop 900 no"


@pytest.fixture(scope="module")
def domains(tmp_path_factory):
    plans = {name.lower(): plan for name, plan in vars(lists).items() if name.isupper()}
    return {name: build_domain(tmp_path_factory.mktemp(name), plan) for name, plan in plans.items()}


def brief(members):
    def word(value):
        if isinstance(value, list):
            return f"({brief(value)})" if all(isinstance(part, dict) for part in value) else f"{value[0]}-{value[1]}"
        if value is None or isinstance(value, bool):
            return {None: "unknown", True: "yes", False: "no"}[value]
        return value if isinstance(value, str) else f"{value:g}"

    return ", ".join(" ".join(map(word, member.values())) or "one" for member in members or ())


def heard(domain, replies, **options):
    """The collection after some replies, with a question mark if it awaits confirmation."""
    turn, name = talk(domain, *replies.split(" | "), **options), next(iter(domain.model.collections))
    return brief(turn.pending[name]) + "?" if name in turn.pending else brief(turn.facts.get(name))


@pytest.mark.parametrize(
    ("domain", "replies", "members"),
    [
        ("claim", "two laptops", "laptop, laptop"),
        ("claim", "a ring and a watch", "ring, watch"),
        ("claim", "2 TVs, 1 laptop", "TV, TV, laptop"),
        ("claim", "a couple of rings", "ring, ring"),
        ("claim", "thirteen rings", ", ".join(["ring"] * 13)),
        ("claim", "some rings", "ring, ring?"),
        ("claim", "my phone and my wife's phone", "phone, phone"),
        ("claim", "three items: a TV, a ring and a phone", "TV, ring, phone"),
        ("claim", "yes | it was a laptop", "laptop"),
        ("claim", "TV 500 laptop 900", "TV 500, laptop 900"),
        ("claim", "500 for the TV and 900 for the laptop", "TV 500, laptop 900"),
        ("claim", "a TV and a laptop, 500 and 900", "TV 500, laptop 900?"),
        ("claim", "two laptops worth 500 each", "laptop 500, laptop 500"),
        ("claim", "two laptops worth 1000", "laptop, laptop"),
        ("claim", "two laptops, one was 400 and the other 600", "laptop 400, laptop 600"),
        ("claim", "a laptop and a phone, both with receipts", "laptop yes, phone yes"),
        ("claim", f"{TOLD} | a laptop", f"{AS_TOLD}, laptop"),
        ("claim", f"{TOLD} | laptop", f"{AS_TOLD}, laptop?"),
        ("claim", f"{TOLD} | two more phones", f"{AS_TOLD}, phone, phone"),
        ("pets", "a dog called Rex and two cats", "dog, cat, cat"),
        ("pets", "a 3 year old dog", "dog 3"),
        ("pets", "yes, two", "one, one"),
        ("medicines", "I take aspirin 75 mg and liquid ibuprofen", "aspirin 75, ibuprofen liquid"),
        ("parcels", "one is 2 kg and the other is 3 kg", "2, 3"),
        ("parcels", "yes | 2 | no | another one, 5 kg", "2 no, 5"),
        ("house", "fire | hot | a kitchen | two sash windows", "kitchen (sash, sash)"),
    ],
)
def test_adding(domains, domain, replies, members):
    assert heard(domains[domain], replies) == members


@pytest.mark.parametrize(
    ("domain", "replies", "members"),
    [
        ("claim", f"{TWO} | the laptop was 900", "TV, laptop 900"),
        ("claim", f"{TWO} | the second one was 900", "TV, laptop 900"),
        ("claim", f"{TWO} | 500 and the laptop was 900", "TV 500, laptop 900"),
        ("claim", f"{TWO} | 500 each", "TV 500, laptop 500"),
        ("claim", f"{TWO} | 900 for both", "TV, laptop"),
        ("claim", f"{TWO} | 500 | yes for both", "TV 500 yes, laptop yes"),
        ("claim", f"{TWO} | 500 | neither", "TV 500 no, laptop no"),
        ("claim", f"{TWO} | 500 | yes for the TV but not the laptop", "TV 500 yes, laptop no"),
        ("claim", f"{TWO} | 500 | I have one for the laptop", "TV 500, laptop yes"),
        ("claim", f"{TWO} | 500 | I have one ring", "TV 500, laptop, ring"),
        ("claim", "two laptops | the second laptop was 600", "laptop, laptop 600"),
        ("claim", "two laptops | 400 | yes | the other one was 600", "laptop 400 yes, laptop 600"),
        ("claim", "two laptops | 400 | yes | 600 | no | the laptop was 700", "laptop 400 yes, laptop 700 no?"),
        ("pets", "a dog and a cat | the cat weighs 4 and the dog weighs 20", "dog 20, cat 4"),
        ("pets", "a dog and a cat | 12 | 4 | yes, and so is the cat", "dog 12 4 yes, cat yes"),
        ("pets", "a dog and a cat | 12 | 4 | he is but the cat isn't", "dog 12 4 yes, cat no"),
        ("parcels", "two parcels | 2 kg | the last one is fragile", "2, yes"),
    ],
)
def test_pointing(domains, domain, replies, members):
    assert heard(domains[domain], replies) == members


@pytest.mark.parametrize(
    ("replies", "members"),
    [
        ("TV | 500 | no, 600", "TV 600?"),
        ("TV | 500 | no, 600 | yes", "TV 600"),
        ("TV | 500 | no, 600 | no", "TV 500"),
        ("TV | 500 | no, 600 | no, 650 | yes", "TV 650"),
        ("TV | 500 | no it was 600", "TV 600?"),
        ("TV | 500 | change 500 to 600", "TV 600?"),
        ("TV | 500 | no, a laptop", "laptop 500?"),
        ("TV | 500 | no, but there was a ring too", "TV 500 no, ring"),
        ("TV | 500 | yes, sorry, no", "TV 500 no"),
        ("a TV worth 500, no 600", "TV 600"),
        ("a TV, sorry, a laptop", "laptop"),
        ("a Samsung TV | no, two laptops", "laptop, laptop?"),
        (f"{TWO} | 500 | yes | no, 600", "TV 600 yes, laptop?"),
        ("two laptops | no, three", "laptop, laptop, laptop?"),
        ("two laptops | sorry, only one laptop", "laptop?"),
        ("two laptops | 400 | yes | 600 | no | remove the 400 one", "laptop 600 no?"),
        (f"{TOLD} | the TV was 600", "TV 600 yes, laptop 900 no?"),
        (f"{TOLD} | the second one is a phone", "TV 500 yes, phone 900 no?"),
        (f"{TOLD} | remove the first one", "laptop 900 no?"),
        (f"{TOLD} | no | the TV was 600", "TV 600 yes, laptop 900 no?"),
    ],
)
def test_correcting(domains, replies, members):
    assert heard(domains["claim"], replies) == members


@pytest.mark.parametrize("before", [READ_BACK, f"{READ_BACK} | no"])
@pytest.mark.parametrize(
    ("correction", "members"),
    [
        ("no, the TV was 600", "TV 600 yes, laptop 900 no"),
        ("the laptop was 950 not 900", "TV 500 yes, laptop 950 no"),
        ("I do have a receipt for the laptop", "TV 500 yes, laptop 900 yes"),
        ("it was a phone not a laptop", "TV 500 yes, phone 900 no?"),
        ("change the TV to a phone", "phone 500 yes, laptop 900 no?"),
        ("take the TV off", "laptop 900 no?"),
        ("the laptop wasn't taken", "TV 500 yes?"),
        ("I forgot a ring", f"{AS_TOLD}, ring"),
    ],
)
def test_a_correction_at_the_read_back_changes_only_its_member(domains, before, correction, members):
    assert heard(domains["claim"], f"{before} | {correction}") == members
    turn = talk(domains["claim"], *before.split(" | "), correction)
    assert (turn.facts | turn.pending)["excess"] == 100


@pytest.mark.parametrize(
    ("domain", "replies", "members"),
    [
        ("pets", "a dog weighing 30 pounds", "dog 13.6"),
        ("pets", "a dog | 500 g", "dog 0.5"),
        ("pets", "a dog | between 10 and 12 pounds", "dog 4.54-5.44?"),
        ("pets", "a dog | he is 4 years old | 2 stone 3", "dog 4 14.1"),
        ("pets", "a dog | 12 | 18 months", "dog 12 1?"),
        ("pets", "a dog | 60 cm", "dog"),
        ("medicines", "metformin 1 g", "metformin 1000"),
        ("medicines", "aspirin | 5 grains", "aspirin 324"),
        ("medicines", "aspirin | 5", "aspirin 5?"),
        ("medicines", "aspirin | 5 ml", "aspirin"),
        ("medicines", "aspirin | 75 drams", "aspirin"),
        ("claim", "a 55 inch TV", "TV"),
        ("claim", "a laptop, 3 years old", "laptop"),
        ("claim", "a 2019 laptop", "laptop?"),
        ("claim", "TV | 500 dollars", "TV"),
        ("claim", "TV | ¥500", "TV"),
        ("claim", "TV | 400-500", "TV 400-500?"),
        ("claim", "TV | two or three hundred", "TV 200-300?"),
        ("claim", "TV | between 5 and 8 thousand", "TV 5000-8000?"),
        ("claim", "TV | £40-50", "TV 40-50?"),
        ("claim", "a TV worth £40 to 50", "TV 40-50?"),
        ("pets", "a dog | between 500 g and 2 kg", "dog 0.5-2?"),
        ("claim", "TV | on 3 March", "TV"),
        ("claim", "TV | 400 plus", "TV 400-20000?"),
        ("claim", "TV | 2 x 500", "TV 500?"),
        ("claim", "a TV worth 500 too and a ring", "TV 500, ring"),
        ("pets", "a dog | up 2 kg", "dog"),
        ("pets", "a dog | 2 kg too much", "dog"),
        ("pets", "a dog | he should be 20 kg", "dog 20?"),
        ("parcels", "yes | 2 | no | another 5 kg", "2 no, 5"),
        ("post", "yes | it cost 20 pounds", "20"),
        ("post", "a parcel weighing 20 pounds", "9.07"),
        ("house", "fire | hot | a kitchen | sash | 2 feet", "kitchen (sash 61)"),
    ],
)
def test_a_number_is_converted_or_left(domains, domain, replies, members):
    assert heard(domains[domain], replies) == members


@pytest.mark.parametrize(
    ("replies", "members"),
    [
        ("my son's phone", "phone"),
        ("my late mother's ring", "ring"),
        ("my neighbour has a TV", "TV?"),
        ("does a ring count?", ""),
        ("they left the TV", "TV?"),
        ("I was on the phone", "phone?"),
        ("can you ring me back", ""),
        ("he has a TV", "TV?"),
        ("her watch and his ring", "watch, ring"),
        ("TV | 500 | not with me", "TV 500 no?"),
        ("TV | 500 | not yet", "TV 500 no"),
        ("a TV but not the laptop", "TV"),
        ("luckily not the TV", ""),
        ("everything except the TV", ""),
        ("TV | I don't know", "TV unknown"),
        ("a laptop but I don't know what it's worth", "laptop unknown"),
        (f"{TWO} | no idea about the TV but the laptop was 900", "TV unknown, laptop 900"),
        ("TV | 500 | I don't know if I have a receipt", "TV 500 unknown"),
        ("TV | 500 | I haven't got one", "TV 500 no"),
        ("TV | 500 | I lost the receipt", "TV 500 no?"),
        ("TV | 500 | yes but I lost it", "TV 500"),
        ("TV | 500 | I can get one", "TV 500"),
        ("TV | 500 | that's all", "TV 500"),
    ],
)
def test_only_what_is_asserted_is_stored(domains, replies, members):
    assert heard(domains["claim"], replies) == members


@pytest.mark.parametrize(
    ("replies", "asked"),
    [
        *((f"{TOLD} | {end}", "excess") for end in ("no", "that's it", "nothing else", "no other items", "not sure")),
        ("a TV and that's all | 500 | yes", "excess"),
        ("TV | 500 | that's all | yes", "excess"),
        ("TV | 500 | yes | just the TV", "excess"),
        (f"{TOLD} | no, the TV was 600", "items"),
        (f"{TOLD} | that's not all", "items.kind"),
    ],
)
def test_the_list_closes_only_when_there_are_no_more(domains, replies, asked):
    assert talk(domains["claim"], *replies.split(" | ")).about == (asked,)


def test_a_kind_that_is_asked_about_is_defined_and_not_added(domains):
    turn = talk(domains["house"], "what is a boiler?", at="heaters")
    assert turn.say.startswith("Boiler is a kind of heater.")
    assert "heaters" not in turn.facts | turn.pending


def test_a_second_member_like_the_first_is_repeated_back(domains):
    assert talk(domains["claim"], "a laptop", "and another laptop").say.startswith("OK, a laptop.")


@pytest.mark.parametrize("at", ["items", "items.kind", "items.value", "items.receipt"])
def test_a_turns_grammar_has_no_family_words_and_is_understood(domains, at):
    words = domains["claim"].grammar_tree(at=at).pruned().vocabulary()
    assert {"nobody", "everyone", "forties", "aged", "mother", "diagnosed"}.isdisjoint(words)
    assert "laptop" in words


@pytest.mark.parametrize("before", [(), ("TV",), ("TV", "five hundred")])
def test_a_sentence_of_the_grammar_means_the_same_strictly(domains, before):
    strict, lenient = domains["claim"].start(strict=True), domains["claim"].start()
    for reply in before:
        strict.reply(reply)
        lenient.reply(reply)
    readings = [
        [dialogue.understand(sample.text, dialogue.expectation) for dialogue in (strict, lenient)]
        for sample in islice(samples(strict.grammar_tree), 200)
    ]
    assert all(one == other for one, other in readings)
    assert sum(bool(one) for one, _ in readings) > 150


def test_the_grammar_of_a_members_item_is_that_of_its_turn(domains, tmp_path):
    dialogue = domains["claim"].start()
    assert dialogue.reply("TV").about == ("items.value",)
    (tmp_path / "claim.yaml").write_text(lists.CLAIM)
    for command in ("sample", "size", "export"):
        result = CliRunner().invoke(app, [command, str(tmp_path / "claim.yaml"), "--at", "items.value", "--json"])
        assert result.exit_code == 0
    assert json.loads(result.stdout)["grammar"] == dialogue.grammar()
    with pytest.raises(OntovoxError, match=r"items\.value"):
        domains["claim"].grammar_tree(at="items.valu")
    with pytest.raises(OntovoxError, match="start at items"):
        domains["claim"].start(at="items.value")


SOFA, BEDS = "a sofa | 50", "two beds | 30 | no | 35 | no"


@pytest.mark.parametrize(
    ("replies", "members"),
    [
        *((f"{SOFA} | {reply}", "sofa 50 no") for reply in ("nothing is fragile", "nothing fragile")),
        *(
            (f"{SOFA} | {start} it was fragile", "sofa 50")
            for start in ("nobody said", "I never said", "no, I didn't say", "I'm not saying")
        ),
        (f"{SOFA} | nothing else is fragile", "sofa 50"),
        (f"{SOFA} | I never said the sofa was fragile", "sofa 50"),
        (f"{SOFA} | yes | I never said it was fragile", "sofa 50 unknown?"),
        (f"{SOFA} | I don't think the sofa is fragile", "sofa 50 no?"),
        (f"{SOFA} | is it fragile", "sofa 50"),
        (f"{SOFA} | I am fragile", "sofa 50"),
        ("none that I know of", "?"),
        ("a sofa and a bed | 50 | the bed is more fragile", "sofa 50, bed yes?"),
        ("a sofa and a bed | 50 | the bed weighs more", "sofa 50, bed"),
        ("one sofa bed", "bed?"),
        ("sofa bed piano", "sofa, bed, piano"),
        ("a sofa, well a couch", "sofa"),
        ("a sofa and a couch", "sofa, sofa"),
        ("a sofa | I weigh 80 kg", "sofa"),
        ("a sofa | I weighed it at 80 kg", "sofa 80"),
        ("a sofa and a bed | 50 with the bed", "sofa, bed"),
        ("a sofa and a bed | 50 without the bed", "sofa 50, bed?"),
        (f"{BEDS} | only one bed", "bed 30 no?"),
        (f"{BEDS} | just one more bed", "bed 30 no, bed 35 no, bed"),
        (f"{BEDS} | no more beds", "bed 30 no, bed 35 no?"),
        (f"{BEDS} | nothing else apart from a sofa", "bed 30 no, bed 35 no, sofa"),
        (f"{BEDS} | no | packing | remove both beds", "?"),
    ],
)
def test_a_member_is_given_only_what_is_said_of_it(domains, replies, members):
    assert heard(domains["move"], replies) == members


@pytest.mark.parametrize(
    ("reply", "change"),
    [
        ("only one bed", "the second bed should be left out"),
        ("remove both beds", "the first bed and the second bed should be left out"),
        ("one bed", "you also have another bed"),
        ("a sofa and maybe a piano", "you also have a sofa and a piano"),
        ("the first bed is 60 kg", "the weight of the first bed is 60 kg instead of 30 kg"),
        ("remove the first bed and add a piano", "the first bed should be left out; you also have a piano"),
    ],
)
def test_a_change_to_a_list_is_put_into_words(domains, reply, change):
    dialogue = domains["move"].start()
    for said in (*BEDS.split(" | "), reply):
        dialogue.reply(said)
    state, item = dialogue.manager.state, dialogue.model.items["things"]
    assert dialogue.wording.members.change(item, state.record.facts["things"], state.game.claims[-1].value) == change


def test_values_are_said_as_a_person_would(domains):
    move = domains["move"]
    assert talk(move, "two beds and a sofa").say.startswith("OK, 2 beds and a sofa.")
    assert "50 pence (0.50 GBP)" in talk(move, "fifty p", at="budget").say
    assert move.start().wording.phrasing.allowed(move.model.items["day"]).endswith("to 1 January 2999")
    assert talk(move, "nothing", "none", "don't know", "no", "90", "yes").say.endswith("a lorry on an unknown date.")


@pytest.mark.parametrize(
    ("at", "reply", "tag"),
    [("things", "two beds", "numeral:2"), ("extras", "all of them", "every:all"), ("day", "tomorrow", "days_away:1")],
)
def test_the_exported_grammar_has_everyday_answers(domains, at, reply, tag):
    assert tag in parse(domains["move"].grammar_tree(at=at), reply)
    assert at in domains["move"].start(at=at, strict=True).reply(reply).facts


PIECES = (
    "a|the|my|son's|two|one|other|another|second|last|both|neither|each|ones|no|not|yes|sorry|remove|and|but|or|,|.|was"
    "|have|for|of|to|500|3|kg|years old|worth|value|receipt|fragile|tablet|don't know|that's all|only|so is|lost|it"
    "|TV|laptops|items|dog|cats|aspirin|parcels|kitchen|sash|windows|boiler|between|zzz|go back"
)


@pytest.mark.parametrize("name", ["claim", "pets", "medicines", "parcels", "house"])
def test_any_reply_gives_a_turn_and_admitted_values(domains, name):
    rng, domain = random.Random(name), domains[name]
    for _ in range(60):
        dialogue = domain.start(rng.randint(1, 4), at=next(iter(domain.model.collections)))
        for _ in range(15):
            if not dialogue.turn.done:
                turn = dialogue.reply(
                    rng.choice(["yes", "no", *[" ".join(rng.choices(PIECES.split("|"), k=rng.randint(1, 7)))] * 4])
                )
                for collection in turn.facts.keys() & domain.model.collections:
                    assert checked(domain.model.items[collection], turn.facts[collection]) == turn.facts[collection]
