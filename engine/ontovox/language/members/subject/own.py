"""Finds the pieces of a reply in which the speaker tells what they have had themselves."""

from dataclasses import dataclass

from ontovox.language import doubts
from ontovox.language.chunks.nominals import PEOPLE
from ontovox.language.lexicon.english import english
from ontovox.language.members.outline import SIDED
from ontovox.language.members.own_words import third_person, words_for
from ontovox.language.members.subject.pieces import (
    ALONE,
    NEGATING,
    OTHER_FINDING,
    SOMEBODY,
    SPEAKER,
    THING,
    Piece,
    Reply,
)
from ontovox.language.utterance import NUMBER, Phrase

_OTHERS = frozenset({PEOPLE, SOMEBODY, *SIDED})
_UNASSERTED = NEGATING | {"if", "hedge", "future", "unknown", "request"}
_NOT_HAVING = _UNASSERTED | {"think", "it", "it_is", "tells", "death", "there", "there_is"}
_OF_AN_AGE = frozenset({NUMBER, "in", "aged", "uncounted", "years_old", "about", "owner", "wh", "so"})
_DETAILS = frozenset({THING, "place", "both", NUMBER, "quality", "describing", "next_one"})
_REFERRING = frozenset({"it", "same", "anaphor", "likewise"})
_AROUND_A_REFERENCE = _OF_AN_AGE | _REFERRING | {SPEAKER, ALONE, "verb", "onset", "it_is", "now", "ago", "with", "also"}
_AROUND_A_PLACE = _OF_AN_AGE | {"place", "both", "describing", "the", "it", "verb", "onset"}
_AROUND_A_DENIAL = NEGATING | {SPEAKER, THING, "verb", "any", "a"}
_CLOSING = frozenset({"nobody", "done"})


@dataclass(frozen=True)
class Setting:
    """What the question makes of words that name nobody."""

    is_own: bool = False
    """It is about the speaker's own list, or the reply goes back on that list."""
    invites: bool = False
    """It asks whether the speaker has had such a thing."""
    asks_who: bool = False
    is_aside: bool = False
    """It is about neither the family nor the list."""
    asks_number: bool = False
    may_correct: bool = False
    """The list has just been said back."""


class OwnPieces:
    def __init__(self, reply: Reply, setting: Setting, any_thing: str) -> None:
        self._reply = reply
        self._setting = setting
        self._any_thing = any_thing
        self.words: list[str] = []
        """What the speaker says of themselves, in the third person, as it would be said of a relative."""
        self.doubt = self.rest_doubt = ""
        self.is_only_one = False
        self._antecedent = ""
        self._follows = setting.is_own
        """Whether the last party to be spoken of was the speaker."""

    def find(self) -> None:
        reply = self._reply
        for number, piece in enumerate(reply.pieces):
            if reply.is_left(piece) and not self._take_pair(number):
                self._take(number)
            if things := self._things(piece):
                self._antecedent = "" if piece.kinds & NEGATING else things
            elif OTHER_FINDING in piece.kinds:
                self._antecedent = ""

    def _take(self, number: int) -> None:
        setting, piece = self._setting, self._reply.pieces[number]
        kinds = piece.kinds
        if kinds & _OTHERS or self._is_of_family(piece):
            if self._follows and self.words:
                self._lend(piece)
            self._follows = False
        elif OTHER_FINDING in kinds or _is_present_age(piece) or self._reply.names_only_an_item(piece):
            self._follows = self._follows and setting.is_own
        elif self._follows and (setting.is_own or self._adds_detail(piece)):
            self._add(piece)
        elif SPEAKER in kinds and self._tells(number):
            self._add(piece, self._age_before(number))
        elif kinds & {SPEAKER, ALONE} and self._refers(number):
            self._add_reference(piece, self._antecedent or self._any_thing)
        elif not kinds & {SPEAKER, ALONE} and self._is_headless(number):
            self.doubt = self.doubt or ("" if setting.invites else doubts.WHOSE)
            self._add(piece)

    def _add(self, piece: Piece, age: str = "") -> None:
        joiners = self._reply.words_of(piece.joiners) if self.words else []
        self.words += [*joiners, *self._in_third_person(piece.phrases), age]
        self._reply.remove(piece)
        self._follows = True

    def _add_reference(self, piece: Piece, thing: str) -> None:
        """ "So did I", "I had it at 38" and "just me" tell of what was last named, or asked about."""
        reply = self._reply
        self.is_only_one |= any(english().kind_of(word) == "only" for word in reply.words_of(piece.phrases))
        self.words += [".", "she had", thing, self._age_in(piece)]
        self.doubt = self.doubt or (doubts.INFERRED if thing != self._any_thing else "")
        reply.remove(piece)
        self._follows = True

    def _in_third_person(self, phrases: list[Phrase]) -> list[str]:
        words = []
        for phrase in phrases:
            said = self._reply.words_of([phrase])
            if phrase.kind in (SPEAKER, ALONE, "owner", "uncounted", "verb"):
                said = [third_person().get(word, word) for word in said]
            if phrase.kind == SPEAKER and phrase.end - phrase.start > 2:
                said = said[1:]
            words += [word for word in said if word not in words_for("stress")]
        return words

    def _tells(self, number: int) -> bool:
        """Whether a piece with "I" says that the speaker has had something, or when."""
        reply, setting = self._reply, self._setting
        piece, before = reply.pieces[number], self._governing(number)
        start = piece.first(SPEAKER)
        if before & _UNASSERTED - {"no"} or any(phrase.value == "do" for phrase in self._just_before(number)):
            return False
        is_bare_place = setting.invites and piece.kinds <= _AROUND_A_PLACE | {SPEAKER}
        is_shared = any(THING in other.kinds and not other.kinds & _OTHERS for other in reply.pieces[number + 1 :][:1])
        is_bare_place |= is_shared and piece.phrases[-1].kind == "place"
        end = piece.first(THING, *["place"] * (is_bare_place or THING in piece.kinds))
        if end == len(piece.phrases):
            is_when = NUMBER in piece.kinds and piece.kinds <= _OF_AN_AGE | {SPEAKER, "verb", "onset", "not"}
            is_told = is_when and (setting.may_correct or setting.invites or "onset" in piece.kinds)
            is_told |= setting.may_correct and reply.says("possession", piece.phrases)
            self.doubt = self.doubt or (doubts.WHICH if is_told else "")
            return is_told
        if setting.may_correct and not setting.is_aside and piece.kinds <= _AROUND_A_DENIAL and piece.kinds & NEGATING:
            self.doubt = self.doubt or doubts.CORRECTED
            return True
        lead, after = piece.phrases[start + 1 : end], piece.phrases[end + 1 :]
        # "I may have had" looks back, where "I may have" only fears.
        barring = _NOT_HAVING - {"hedge"} if any(phrase.value == "had" for phrase in lead) else _NOT_HAVING
        if start > end or any(phrase.kind in barring for phrase in piece.phrases[:end]) or reply.says("hearsay", lead):
            return False
        has = any(phrase.kind in ("onset", "quality") or phrase.value in ("had", "have") for phrase in lead)
        has |= reply.says("having", lead) or any(phrase.kind == "quality" for phrase in after)
        has |= piece.phrases[start].value in ("owner", "skipped") or reply.words[piece.phrases[start].start] == "ive"
        self.doubt = self.doubt or (
            doubts.HEDGED if has and before - {"yes", "no", "nope", "ok", NUMBER} - _OF_AN_AGE else ""
        )
        return has

    def _just_before(self, number: int) -> list[Phrase]:
        """The phrase that runs straight into a piece, as the "do" of "do I have" does."""
        pieces = self._reply.pieces
        return pieces[number - 1].phrases[-1:] if number and not pieces[number].joiners else []

    def _governing(self, number: int) -> set[str]:
        last = self._just_before(number)
        return self._reply.pieces[number - 1].kinds if last and last[0].kind != "query" else set()

    def _refers(self, number: int) -> bool:
        reply, setting = self._reply, self._setting
        piece = reply.pieces[number]
        kinds = {phrase.kind for phrase in piece.phrases if not reply.says("like", [phrase])} - {"filler"}
        if not kinds <= _AROUND_A_REFERENCE or self._governing(number) & _UNASSERTED - {"no"}:
            return False
        has = any(phrase.value in ("had", "have", "do") for phrase in piece.phrases)
        has |= ALONE in kinds or "likewise" in kinds or ("onset" in kinds and bool(kinds & {NUMBER, "anaphor"}))
        if self._antecedent:
            return has and bool(kinds & _REFERRING or ALONE in kinds or kinds == {SPEAKER, "verb"})
        # "Yes, I have" says only that there are such relatives.
        is_meant = (
            ALONE in kinds or bool(kinds & {NUMBER, "anaphor", "likewise"}) or ("it" in kinds and "onset" not in kinds)
        )
        return has and ((setting.asks_who and is_meant) or (setting.invites and NUMBER in kinds))

    def _is_headless(self, number: int) -> bool:
        """Whether words that name nobody are the speaker's, because no relative is in question."""
        reply, setting = self._reply, self._setting
        piece, earlier, later = reply.pieces[number], reply.pieces[:number], reply.pieces[number + 1 :]
        if not setting.is_aside or piece.kinds & (_UNASSERTED | {"query", "think", "death", "who"}):
            return False
        if any(other.kinds & _OTHERS or self._is_of_family(other) for other in earlier):
            return False
        if any(other.kinds & _OTHERS and THING not in other.kinds for other in later[:1]):
            return False
        is_denied = any(other.kinds & {THING, "place"} and other.kinds & NEGATING for other in earlier[-1:])
        is_excepted = "but" in piece.joined_by or english().kind_of(reply.words[piece.phrases[0].start]) == "only"
        if is_denied and not (is_excepted or piece.kinds & {"verb", NUMBER}):
            return False
        if THING in piece.kinds:
            return True
        is_when = NUMBER in piece.kinds and piece.kinds <= _OF_AN_AGE | {"onset"} and piece.kinds != {NUMBER}
        is_where = bool(piece.kinds & {"place", "both"}) and piece.kinds <= _AROUND_A_PLACE and piece.kinds != {"both"}
        agreed = any("yes" in other.kinds for other in earlier)
        return setting.invites and (is_where or (is_when and agreed))

    def _adds_detail(self, piece: Piece) -> bool:
        kinds = piece.kinds
        if kinds - {SPEAKER} and kinds <= {SPEAKER, "think", "hedge"}:
            return True
        if SPEAKER in kinds:
            return NUMBER in kinds and THING not in kinds and kinds <= _OF_AN_AGE | {SPEAKER, "verb", "onset"}
        is_of_whole_family = any(phrase.value == "first" for phrase in piece.phrases)
        return bool(kinds & _DETAILS) and not (kinds & _CLOSING or is_of_whole_family or "query" in kinds)

    def _is_of_family(self, piece: Piece) -> bool:
        return self._reply.says("in_family", piece.phrases)

    def _age_before(self, number: int) -> str:
        """The age in "at 38, I had" and "I was 38 when I had"."""
        pieces = self._reply.pieces
        lead = pieces[number - 1] if number else Piece()
        kinds = lead.kinds
        if NUMBER in pieces[number].kinds or "stop" in pieces[number].joined_by or not self._reply.is_left(lead):
            return ""
        if (
            NUMBER not in kinds
            or kinds == {NUMBER}
            or not kinds <= _OF_AN_AGE | {SPEAKER, "verb"}
            or _is_present_age(lead)
        ):
            return ""
        opens = not any(other.kinds & _OTHERS for other in pieces[: number - 1]) or lead.joined_by & {"stop", "but"}
        if not (kinds & {SPEAKER, "uncounted"} or (opens and not self._setting.asks_number)):
            return ""
        self._reply.remove(lead)
        return self._age_in(lead)

    def _age_in(self, piece: Piece) -> str:
        said = piece.phrases[piece.first(NUMBER, "about") :]
        said = [phrase for phrase in said if phrase.kind in (NUMBER, "about", "years_old", "ago")]
        return " ".join(["at", *self._reply.words_of(said)]) if NUMBER in piece.kinds else ""

    def _things(self, piece: Piece) -> str:
        """The words from the first thing or place to the last."""
        found = [at for at, phrase in enumerate(piece.phrases) if phrase.kind in (THING, "place")]
        is_plain = THING in piece.kinds and found[-1] - found[0] < 4
        return " ".join(self._in_third_person(piece.phrases[found[0] : found[-1] + 1])) if is_plain else ""

    def _take_pair(self, number: int) -> bool:
        """ "Me and my sister both had…", "my sister and I had…". Each is then asked their own age."""
        reply = self._reply
        one, other = (*reply.pieces[number : number + 2], Piece())[:2]
        if "and" not in other.joined_by or not (things := self._things(other)) or other.kinds & _UNASSERTED:
            return False
        parties = one.kinds - {"both"}, other.phrases[other.first(PEOPLE, SPEAKER, ALONE) :][:1]
        speaker_first = parties[0] in ({ALONE}, {SPEAKER}) and [p.kind for p in parties[1]] == [PEOPLE]
        speaker_last = parties[0] == {PEOPLE} and other.phrases[0].kind in (SPEAKER, ALONE)
        if not (speaker_first or speaker_last) or (speaker_first and self._antecedent and "stop" not in one.joined_by):
            return False
        reply.take_out(other.joiners + (one.phrases if speaker_first else other.phrases[:1]))
        reply.take_out(phrase for phrase in one.phrases + other.phrases[: other.first(THING)] if phrase.kind == "both")
        if NUMBER in other.kinds:
            reply.take_out(phrase for phrase in other.phrases[other.first(THING) :] if phrase.kind in _OF_AN_AGE)
            for ages in reply.pieces[number + 2 :][:1]:
                if ages.kinds <= _OF_AN_AGE | {"respectively"}:
                    reply.remove(ages)
        other.phrases = [phrase for phrase in one.phrases + other.phrases if phrase.kind not in (SPEAKER, ALONE)]
        self.words += [".", "she had", things]
        self.doubt, self._follows = self.doubt or doubts.WHOSE, False
        return True

    def _lend(self, piece: Piece) -> None:
        """After the speaker's words are taken out, "and so did my mum" must still tell of the same thing."""
        reply, phrases, kinds = self._reply, piece.phrases, piece.kinds
        if not self._antecedent or PEOPLE not in kinds or kinds & (NEGATING | {THING, "place", OTHER_FINDING}):
            return
        person = piece.first(PEOPLE)
        if pronouns := [phrase for phrase in phrases[person:] if phrase.kind in ("it", "same")]:
            reply.take_out(pronouns[:1], self._antecedent)
        elif kinds & _REFERRING - {"it"} or reply.says("like", phrases) or any(p.value == "do" for p in phrases):
            name = " ".join(reply.marked[phrases[person].start : phrases[person].end])
            sides = reply.words_of(phrase for phrase in phrases if phrase.kind in SIDED)
            reply.take_out(phrases, " ".join([name, *sides, "had", self._antecedent, self._age_in(piece)]))
        else:
            self.rest_doubt = doubts.WHOSE
            return
        self.rest_doubt = doubts.INFERRED


def _is_present_age(piece: Piece) -> bool:
    """ "I'm 45"."""
    is_now = any(phrase[:2] in ((SPEAKER, "who_is"), ("verb", "be")) for phrase in piece.phrases)
    is_past = any(phrase.kind == "onset" or phrase.value in ("had", "have", "was") for phrase in piece.phrases)
    return {SPEAKER, NUMBER} <= piece.kinds and is_now and not is_past and THING not in piece.kinds
