"""Chooses among a recogniser's hypotheses by score, meaning and what the dialogue expects."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from ontovox.doubts import Doubt
from ontovox.language import claim_confidence
from ontovox.language.claim_confidence import CONTESTED, LIKELY, SAFE, ClaimSigns, Grounds, chance, log_odds
from ontovox.meaning import Answer, Claim, Heard, Hypothesis, Reading, Request

RANK_DECAY = 0.35
"""Where a recogniser gives no confidences, each hypothesis weighs this much of the one before."""
NEGLIGIBLE = 0.02
"""Hypotheses are left unread once all that remain weigh less than this share of the leading meaning."""
MOST_READ = 12
"""Only the weightiest hypotheses are read. The weight of the rest counts against whatever is chosen."""
BORNE_OUT = 0.5
"""Without confidences, what lies beneath nonsense and was not asked for needs this share of the hypotheses."""
UNEXPECTED = 0.6
DOUBTFUL = 0.4
UNREAD = 0.4
UNANSWERED = 0.2
TOLD = 2.5
FAR_FETCHED = 0.1
"""With calibrated confidences, a meaning needs this share of the weight of the hypotheses that mean nothing."""
AGREEMENT = 0.7
"""A meaning with less than this share of the weight is a real ambiguity."""
AUDIBLE = 0.25
"""A meaning with less confidence than this is confirmed in every verification mode."""
_QUALIFIED = frozenset({Doubt.HEDGED, Doubt.PAST, Doubt.WHOSE, Doubt.CORRECTED, Doubt.PARTIAL})


@dataclass(slots=True)
class _Meaning:
    reading: Reading
    parts: frozenset[Hashable]
    rank: int
    weight: float = 0.0
    merit: float = 0.0
    count: int = 0


class _Part(NamedTuple):
    about: str
    value: str


def part_of(claim: Claim) -> Hashable:
    return _Part(claim.about, repr(claim.value))


def _updates(reading: Reading) -> str:
    return "".join(repr((told.members, sorted(told.covered_sides), bool(told.left_out))) for told in reading.updates)


def _parts(reading: Reading) -> frozenset[Hashable]:
    others = (reading.answer, reading.request, _updates(reading), *reading.named, *reading.ambiguities)
    if reading.query.namesakes or reading.query.position is not None:
        return frozenset((*map(part_of, reading.claims), *reading.query.namesakes.items(), reading.query.position))
    return frozenset((*map(part_of, reading.claims), *filter(None, others)))


def _is_borne_out(meaning: _Meaning, meanings: Collection[_Meaning]) -> bool:
    agreeing = sum(other.count for other in meanings if other.parts >= meaning.parts)
    return agreeing >= BORNE_OUT * sum(other.count for other in meanings)


def choose(
    hypotheses: Sequence[Hypothesis],
    read: Callable[[str], Reading],
    expected: Callable[[Reading], bool],
    answers: Callable[[Reading], bool],
) -> Reading:
    """A reading is `expected` if the prompt invites it, and `answers` if it is what the question asks for."""
    pool = Pool(hypotheses, read, expected)
    meanings = pool.meanings.values()
    credible = [
        meaning
        for meaning in meanings
        if meaning.parts and (not pool.needs_support or answers(meaning.reading) or _is_borne_out(meaning, meanings))
    ]
    senseless = pool.meanings.pop(frozenset(), None)
    if not credible:
        return senseless.reading if senseless else Reading(silent=True)
    is_calibrated = pool.is_scored and all(isinstance(text, Heard) for text, _ in hypotheses)
    best = max(credible, key=lambda each: each.merit * (_sense(each.reading, answers) if is_calibrated else 1))
    if is_calibrated:
        if senseless and best.weight < FAR_FETCHED * senseless.weight:
            return senseless.reading
        grounds, best.reading.calibrated = pool.grounds(best), True
        return _weighed(best.reading, lambda part: _calibrated(pool.signs(part, grounds, answers), part, grounds))
    # Nonsense ranked above the chosen meaning counts against it; nonsense below is what filtering is for.
    above = sum(pool.weights[: best.rank]) if senseless and senseless.rank < best.rank else 0.0
    return _weighed(best.reading, partial(pool.support, against=above))


class Pool:
    """The weightiest hypotheses, with those that mean the same counted together."""

    def __init__(
        self, hypotheses: Sequence[Hypothesis], read: Callable[[str], Reading], expected: Callable[[Reading], bool]
    ) -> None:
        self._hypotheses, self._read = hypotheses, read
        self.is_scored = scored = all(confidence is not None for _, confidence in hypotheses)
        self.weights = [score or 0.0 if scored else RANK_DECAY**rank for rank, (_, score) in enumerate(hypotheses)]
        weightiest = sorted(sorted(range(len(hypotheses)), key=lambda rank: -self.weights[rank])[:MOST_READ])
        self._unread = sum(weight for rank, weight in enumerate(self.weights) if rank not in weightiest)
        self.meanings: dict[frozenset[Hashable], _Meaning] = {}
        self.needs_support = False
        self._qualified: defaultdict[Hashable, float] = defaultdict(float)
        """The weight of the hypotheses that have a part, and hedge it or the like."""
        remaining, leading = sum(self.weights), 0.0
        for rank in weightiest:
            if (
                remaining < leading * NEGLIGIBLE
                and not isinstance(hypotheses[rank][0], Heard)
                and not self.needs_support
            ):
                break
            remaining -= self.weights[rank]
            leading = max(leading, self._add(rank, read(str(hypotheses[rank][0])), expected).merit)

    def _add(self, rank: int, reading: Reading, expected: Callable[[Reading], bool]) -> _Meaning:
        weight, parts = self.weights[rank], _parts(reading)
        self.needs_support |= not (self.is_scored or rank or parts)
        meaning = self.meanings.setdefault(parts, _Meaning(reading, parts, rank))
        if weight > self.weights[meaning.rank]:
            meaning.reading, meaning.rank = reading, rank
        meaning.weight += weight
        meaning.count += 1
        for part in {part_of(claim) for claim in reading.claims if claim.doubt in _QUALIFIED}:
            self._qualified[part] += weight
        if parts:
            fit = (DOUBTFUL if reading.is_doubtful else 1) * (1 if expected(reading) else UNEXPECTED)
            meaning.merit += weight * reading.confidence * fit
        return meaning

    def support(self, part: Hashable, against: float) -> tuple[float, str]:
        """The confidence in one part of a meaning, and any doubt of it."""
        meanings = self.meanings.values()
        total = sum(meaning.weight for meaning in meanings) + against + self._unread
        support = sum(meaning.weight for meaning in meanings if part in meaning.parts)
        share = support / total if total else 0.0
        confidence = min(share, support) if self.is_scored else share
        return confidence, Doubt.MISHEARD if share < AGREEMENT or confidence < AUDIBLE else ""

    def grounds(self, meaning: _Meaning) -> Grounds:
        heard = self._hypotheses[meaning.rank][0]
        assert isinstance(heard, Heard)
        return Grounds(heard, lambda text: _parts(self._read(text)))

    def signs(self, part: Hashable, grounds: Grounds, answers: Callable[[Reading], bool]) -> ClaimSigns:
        total, meanings = sum(self.weights) or 1, self.meanings.values()
        agreeing = sum(meaning.weight for meaning in meanings if part in meaning.parts) - self._qualified[part]
        opposed = sum(meaning.weight for meaning in meanings if _opposes(meaning, part)) + self._qualified[part]
        odds = log_odds(grounds.sureness(part)), log_odds(agreeing / total), -log_odds(opposed / total)
        claim = next(
            (claim for meaning in meanings for claim in meaning.reading.claims if part_of(claim) == part), None
        )
        is_number = any(map(str.isdigit, repr(claim.value) if claim else str(part)))
        is_asked = answers(Reading([claim])) if claim else isinstance(part, Answer)
        return ClaimSigns(1, *odds, is_number, is_asked, log_odds(sum(self.weights)))


def _opposes(meaning: _Meaning, part: Hashable) -> bool:
    reading = meaning.reading
    if isinstance(part, _Part):
        is_rival = any(claim.about == part.about for claim in reading.claims)
    else:
        is_rival = bool(reading.answer) if isinstance(part, Answer) else True
    return is_rival and part not in meaning.parts


def _sense(reading: Reading, answers: Callable[[Reading], bool]) -> float:
    """A mishearing seldom makes more sense than what was said. If it wins by this, its rivals have it confirmed."""
    told = sum(not claim.doubt for claim in reading.claims)
    return UNREAD ** len(reading.unread) * TOLD**told * (1 if answers(reading) or reading.request else UNANSWERED)


def _calibrated(signs: ClaimSigns, part: Hashable, grounds: Grounds) -> tuple[float, str]:
    confidence = round(chance(signs, claim_confidence.WEIGHTS), 4)
    is_sure = confidence >= (LIKELY if isinstance(part, Answer | Request) else SAFE)
    is_agreed = signs.unopposed >= -log_odds(CONTESTED) and signs.agreement >= log_odds(AGREEMENT)
    is_clear = signs.own_words >= 0 and signs.whole >= log_odds(AUDIBLE) and not grounds.is_garbled
    is_clear = is_clear and (bool(signs.is_asked) or grounds.survives_a_pause(part))
    is_sure = is_sure and (isinstance(part, Request) or (is_agreed and is_clear))
    return confidence, "" if is_sure else Doubt.MISHEARD


def _weighed(reading: Reading, support: Callable[[Hashable], tuple[float, str]]) -> Reading:
    for position, claim in enumerate(reading.claims):
        confidence, doubt = support(part_of(claim))
        reading.claims[position] = claim._replace(confidence=confidence, doubt=claim.doubt or doubt)
    for told in reading.updates:
        reading.confidence, doubt = support(_updates(reading))
        told.doubt = told.doubt or doubt
    if reading.answer:
        reading.answer_doubt = reading.answer_doubt or support(reading.answer)[1]
    if reading.request and reading.request.is_drastic and support(reading.request)[1]:
        reading.request = None
    return reading
