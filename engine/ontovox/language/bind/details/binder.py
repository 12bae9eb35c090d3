"""Makes claims of a reply's details, and tells what is left for the other binders."""

from collections.abc import Sequence

from ontovox.doubts import Doubt
from ontovox.language.bind.details.layout import Given, Layout
from ontovox.language.bind.details.placing import placed
from ontovox.language.bind.statement import Context, Statement
from ontovox.language.descriptors import OPPOSITE, SAME, Descriptor
from ontovox.language.utterance import HEADS, NUMBER, SKIPPED, Phrase
from ontovox.language.weigh import Policy
from ontovox.meaning import OBJECTIONS, Claim, Reading, Value


class DetailBinder:
    def __init__(self, context: Context, found: list[Descriptor], heard: Sequence[Statement], reading: Reading) -> None:
        """`heard` and `reading` are what the other binders made of the reply."""
        self._context, self._model, self._before = context, context.model, reading
        self._layout = layout = Layout(context, found, heard, reading)
        self._names_nothing = not layout.anchors and all(each.policy is not Policy.FINDING for each in heard)
        given = [given for each in layout.found if not each.is_name for given in placed(layout, each)]
        given = [own for each in given for own in self._resolved(each, given)]
        self._values = [each for each in given if not each.said.is_denied]
        self._given = [each for each in given if not each.said.is_denied or self._is_replaced(each)]
        self._names = [given for each in layout.found if each.is_name for given in self._named(each)]

    def _resolved(self, given: Given, others: list[Given]) -> list[Given]:
        """ "The same side" is that of every other finding. "The other side" is not that, or not the one on record."""
        said, name, _ = given
        if said.values[name] not in (SAME, OPPOSITE):
            return [given]
        details, values = self._model.details, self._layout.known | {n: each.values[n] for each, n, _ in others}
        alike = {values.get(other) for other in said.values if details[other].detail_of != details[name].detail_of}
        alike -= {None, SAME, OPPOSITE}
        if said.values[name] == OPPOSITE:
            own, sides = self._layout.known.get(name), set(details[name].values) - self._context.senses.every_value
            alike = {*(sides - ({own} if own else alike))}
        return [given._replace(said=said._replace(values={name: alike.pop()}))] if len(alike) == 1 else []

    def _is_replaced(self, denied: Given) -> bool:
        """Whether a value that is denied is the one on record, or has another given in its place."""
        said, name, _ = denied
        is_on_record = not said.is_bare and self._layout.known.get(name) == said.values[name]
        return is_on_record or any(each.name == name for each in self._values)

    def _named(self, said: Descriptor) -> list[Given]:
        """A detail that is said not to be known, or to be wrong, with no value for it."""
        layout, clause = self._layout, self._layout.clause_of(said)
        if any(given.name in said.values for given in self._values):
            return []
        if layout.asked:
            is_unknown = clause.unknown or clause.negative
            return [Given(said, name) for name in layout.asked if name in said.values and is_unknown]
        if not (layout.expectation.amending or "wrong" in layout.kinds):
            return []
        named = {name for anchor in layout.anchors for name in anchor.findings}
        stored = [name for name in said.values if name in layout.known]
        own = [name for name in stored if self._model.details[name].detail_of in named]
        return [Given(said, name) for name in own or stored]

    def claimed(self) -> list[int]:
        own = [at for given in self._given + self._names for at in given.said.span]
        unknown = [at for at, kind in enumerate(self._context.kinds) if kind == "unknown"]
        return own + unknown if own and self._layout.asked else own

    def rest(self) -> list[Phrase]:
        """The phrases without the details, but for words that may be part of a finding's name or settle another."""
        phrases, kinds, ended = list(self._context.phrases), self._context.kinds, 0
        is_alone = bool(self._layout.asked) or self._names_nothing
        for said in (given.said for given in self._given):
            start = said.span.start - (said.is_denied and kinds[said.span.start - 1] == "not")
            if ended and said.is_number and set(kinds[ended:start]) - {"comma", "filler"} == {"fix"}:
                # The "sorry" of "2 cm, sorry, 3 cm" takes back nothing else.
                start = ended
            ended = said.span.stop
            for at in (at for at in range(start, ended) if kinds[at] not in HEADS):
                if said.is_number or kinds[at] == SKIPPED or (is_alone and kinds[at] != "quality"):
                    # A count is still an article, at which the denial of "no rash, 5 blisters" ends.
                    kind = "a" if said.is_count and at == said.span.start else "filler"
                    phrases[at] = Phrase(kind, "", phrases[at].start, phrases[at].end)
        return phrases

    def other_terms(self, terms: list[Phrase], reading: Reading) -> list[Phrase]:
        """The phrases that may correct something else. There are none in a reply that only gives details."""
        model, phrases, known = self._model, self._context.phrases, self._layout.known
        own = {word for at in self.claimed() for word in range(phrases[at].start, phrases[at].end)}
        rest = [phrase for phrase in terms if phrase.start not in own]
        others = (claim for claim in reading.claims if claim.about not in model.details)
        touched = [(name, claim.value) for claim in others for name in model.items_touched(claim.about, claim.value)]
        is_news = any(name not in known or known[name] != value for name, value in touched)
        return rest if is_news or any(phrase.kind in (NUMBER, "value", "item") for phrase in rest) else []

    def add_to(self, reading: Reading) -> None:
        """`reading` is what was made of the `rest`."""
        claims = self._claims()
        self._settle_answer(reading)
        if claims and reading.request in OBJECTIONS:
            reading.request, reading.named = None, []
        if self._layout.asked and self._names:
            claims, reading.answer = claims + [Claim(given.name, None) for given in self._names], None
        elif wrong := self._names + ([] if claims else self._given):
            reading.named = [given.name for given in wrong]
            reading.claims = [claim for claim in reading.claims if claim.about in self._model.items]
        reading.claims += claims
        for claim in claims:
            self._settle_features(claim, reading)

    def _settle_answer(self, reading: Reading) -> None:
        if self._gives_no_answer():
            reading.claims = [claim for claim in reading.claims if claim.about in self._model.items and claim.value]
            reading.answer = None
        elif self._layout.answer and not (reading.claims or reading.answer or self._layout.asked):
            # It was the details that implied a yes.
            reading.claims, reading.answer = self._before.claims, self._before.answer
            reading.answer_doubt = self._before.answer_doubt

    def _gives_no_answer(self) -> bool:
        """Without its detail, "it's the right" would be a yes, and "no, the right" a no to the next question."""
        return self._objects() or (self._names_nothing and not (self._before.claims or self._before.answer))

    def _objects(self) -> bool:
        layout = self._layout
        changes = any(layout.changes(name, said) for said, name, _ in self._values)
        objects = layout.is_marked if layout.answer is None else not layout.answer
        is_old = all(any(map(layout.known.get, anchor.findings)) for anchor in layout.anchors)
        runs_on = (
            changes and is_old and layout.expectation.several and {"and", "but", "stop"}.isdisjoint(layout.kinds[:3])
        )
        is_of_details = bool(self._values) and not layout.asked and (runs_on or not layout.anchors)
        return objects and (changes or layout.answer is None) and is_of_details

    def _claims(self) -> list[Claim]:
        claims: dict[str, Claim] = {}
        ends: dict[str, int] = {}
        kinds, corrects = self._context.kinds, self._layout.is_marked or self._objects()
        for said, name, doubt in self._values:
            claim, earlier = Claim(name, said.values[name], doubt=doubt, corrects=corrects), claims.get(name)
            if earlier and earlier.value != claim.value and "fix" not in kinds[ends[name] : said.span.start]:
                claim = self._together(earlier, claim)
            elif "also" in self._layout.others_in(self._layout.part_of(said)) and self._layout.changes(name, said):
                claim = self._together(claim, Claim(name, self._layout.known[name]))
            claims[name], ends[name] = claim, said.span.stop
        return list(claims.values())

    def _together(self, one: Claim, other: Claim) -> Claim:
        """ "One on the left and one on the right" is both. Of two numbers, the greater is offered."""
        if every := self._context.senses.every_value.intersection(self._model.details[one.about].values):
            return one._replace(value=min(every), doubt=one.doubt or other.doubt or Doubt.INFERRED)
        is_greater = type(one.value) in (int, float) and type(other.value) in (int, float) and other.value > one.value
        return (other if is_greater else one)._replace(doubt=Doubt.CONFLICT)

    def _settle_features(self, claim: Claim, reading: Reading) -> None:
        """A value such as "both" may settle a feature of its finding, which is asked again if that value is changed."""
        old = self._layout.known.get(claim.about)
        if claim.about not in self._layout.asked and old in (None, claim.value):
            return
        said = {each.about for each in reading.claims}
        ruled, outdated = self._ruled_by(claim.about, claim.value), self._ruled_by(claim.about, old)
        fresh = [key for key in ruled if key not in said]
        reading.claims += [Claim(key, ruled[key], doubt=claim.doubt, corrects=claim.corrects) for key in fresh]
        reading.named += [key for key in outdated if key not in ruled and key not in said]

    def _ruled_by(self, name: str, value: Value) -> dict[str, bool]:
        model, finding = self._model, self._model.details[name].detail_of
        concepts = model.ontology.named(value) if isinstance(value, str) else ()
        rulings = [ruling for concept in concepts for ruling in model.rulings.get(concept, ()) if ruling.reversible]
        return {model.key(each.item): each.value for each in rulings if model.all_items[each.item].of == finding}
