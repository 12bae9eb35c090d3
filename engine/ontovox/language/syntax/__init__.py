"""Walks a reply's phrases once, cutting them into clauses and groups and working out what is denied or doubtful."""

from collections.abc import Callable

from ontovox.language.lexicon.vocabulary import Vocabulary
from ontovox.language.repair import repaired
from ontovox.language.syntax.answers import (
    on_absent,
    on_assent,
    on_full_answer,
    on_future,
    on_no,
    on_unknown,
    on_value,
    on_wrong,
    on_yes,
)
from ontovox.language.syntax.groups import describe, determine, on_also, on_head, on_only, relate, stand_in
from ontovox.language.syntax.members import on_gone, on_likewise, on_nobody, on_nominal, on_pronoun, on_side
from ontovox.language.syntax.qualifiers import negate, on_filler, on_hedge, on_past, on_skipped, on_verb, perceive
from ontovox.language.syntax.scan import Scan
from ontovox.language.syntax.structure import (
    on_break,
    on_fix,
    on_join,
    on_person,
    on_query,
    on_question,
    on_request,
    on_subject,
    suppose,
)
from ontovox.language.utterance import HEADS, NUMBER, PEOPLE, SIDE_OF, SUBJECTS, THING, Phrase, Utterance


def ignore(scan: Scan, _: Phrase) -> None:
    pass


def parse(phrases: list[Phrase], words: list[str], vocabulary: Vocabulary, numeric: bool) -> Utterance:
    """With `numeric`, a number is awaited, so "one" and "none" are numbers before they are anything else."""
    scan = Scan(phrases, words, vocabulary, numeric)
    for at, phrase in enumerate(phrases):
        scan.at = at
        _HANDLERS.get(phrase.kind, Scan.skip)(scan, phrase)
        if scan.negation:
            scan.negated.add(at)
    scan.finish()
    utterance = Utterance(phrases, scan.clauses, scan.corrections, scan.assent, scan.group_at, scan.negated)
    return repaired(utterance) if scan.corrections or scan.denies_a_value else utterance


_HANDLERS: dict[str, Callable[[Scan, Phrase], None]] = {
    kind: handler
    for kinds, handler in (
        ("stop but so", on_break),
        ("comma colon and or", on_join),
        ("query", on_query),
        (" ".join(SUBJECTS), on_subject),
        ("verb", on_verb),
        ("if", suppose),
        ("wh", on_question),
        ("person", on_person),
        ("request", on_request),
        ("fix", on_fix),
        ("answer", on_full_answer),
        ("yes", on_yes),
        ("no nope none", on_no),
        ("wrong", on_wrong),
        ("ok", on_assent),
        ("unknown", on_unknown),
        ("not deny", negate),
        ("absent", on_absent),
        ("hedge think", on_hedge),
        ("past ago", on_past),
        ("future", on_future),
        ("skipped", on_skipped),
        ("seen", perceive),
        ("something", stand_in),
        (" ".join(HEADS), on_head),
        ("place quality word feature normal describing trouble", describe),
        ("only", on_only),
        ("a any the other", determine),
        ("in near with about", relate),
        ("also", on_also),
        (f"{NUMBER} value item", on_value),
        ("filler", on_filler),
        (f"{PEOPLE} {THING}", on_nominal),
        (f"{SIDE_OF} lineage both next_one", on_side),
        ("pronoun uncounted", on_pronoun),
        ("likewise", on_likewise),
        ("nobody", on_nobody),
        ("gone", on_gone),
        ("unit aged years_old pick", ignore),
        # These say which members are meant or what befell them, and change nothing of a clause's structure.
        ("each total respectively first_one of_them same another side not_blood sexed", ignore),
        ("done remove off death spread tells detail measure called than", ignore),
    )
    for kind in kinds.split()
}
