"""The phrases of a reply from which nothing was recorded, beside its bare yes or no."""

from bisect import bisect
from collections.abc import Iterable

from ontovox.language.lexicon.vocabulary import Vocabulary
from ontovox.language.statement import Statement
from ontovox.language.syntax.scan import Scan
from ontovox.language.utterance import NUMBER, Clause, Phrase
from ontovox.plan.items import Item


class Leftovers:
    def __init__(self, scan: Scan, statements: list[Statement], vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self.scan = scan
        self.answers = [statement for statement in statements if statement.answers]
        self.says_more = len(self.answers) < len(statements)
        starts = [clause.at for clause in scan.clauses]
        self.placed = [(p, scan.clauses[max(bisect(starts, at) - 1, 0)]) for at, p in enumerate(scan.phrases)]
        """Every phrase, with its clause."""
        telling = {id(statement.clause) for statement in statements if not statement.answers}
        told = [("item", statement.about) for statement in statements]
        self.rest: list[tuple[Phrase, Clause]] = [
            (phrase, clause) for phrase, clause in self.placed if id(clause) not in telling and phrase[:2] not in told
        ]
        self.kinds = {phrase.kind for phrase, _ in self.rest}

    def word(self, phrase: Phrase) -> str:
        return self.scan.words[phrase.start]

    def may_restate(self, phrase: Phrase, items: Iterable[Item]) -> bool:
        """Whether it is a number or a unit that one of the items could have."""
        if phrase.kind not in (NUMBER, "unit"):
            return False
        unit = phrase.value.unit if phrase.kind == NUMBER else phrase.value
        return any(not unit or self._vocabulary.can_measure(item, unit) for item in items)
