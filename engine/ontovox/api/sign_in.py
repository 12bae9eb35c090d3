"""Signs a caller in. The PIN goes to the register and nowhere else: not into a claim, a prompt or the log."""

from collections.abc import Callable

from ontovox.api.events import Reply, SignIn, words_of
from ontovox.linking import DomainModel
from ontovox.meaning import Answer, Claim, Reading, Request
from ontovox.plan.given_values import checked
from ontovox.register import Patient, Refusal, Register, known_facts


class Gate:
    def __init__(self, model: DomainModel) -> None:
        assert model.pin
        self._model, self.item = model, model.pin
        self.pin = ""
        """The PIN that was accepted, kept in memory alone so that it can be masked if it is said again."""

    def identify(self, said: Reply, read: Callable[[Reply], Reading], register: Register) -> SignIn:
        """A reply that says who is calling. It may go on to give the PIN."""
        from ontovox.language.chunks.digit_rows import digit_rows

        rows = digit_rows(words_of(said))
        pins = [row.digits for row in rows if row.is_named and self._fits(row.digits)]
        callers = [row.digits for row in rows if not row.is_named]
        if len(callers) == len(pins) == 1:
            return self._try(register, callers[0], pins[0])
        reading = Reading() if pins else read(said)
        claims = [
            [c.value, c.doubt, c.confidence, c.corrects] for c in reading.claims if c.about == self.item.identifies
        ]
        answer = {"answer": str(reading.answer), "answer_doubt": reading.answer_doubt} if reading.answer else {}
        return _unanswered(reading) | answer | ({"caller": claims[0], "spoken": reading.spoken} if claims else {})

    def check(self, said: Reply, read: Callable[[Reply], Reading], register: Register, caller: str) -> SignIn:
        """Trying every hypothesis would be many guesses in one."""
        reading = read(said if isinstance(said, str) else said[:1])
        pins = [claim.value for claim in reading.claims if claim.about == self.item.name]
        if not (pins and isinstance(pins[0], str) and self._fits(pins[0])):
            return _unanswered(reading)
        sign_in, shorter = self._try(register, caller, pins[0]), caller.removesuffix(pins[0])
        # The caller may have run their number and their PIN together.
        is_run_on = shorter not in (caller, "") and sign_in.get("refused") == Refusal.WRONG
        return self._try(register, shorter, pins[0]) if is_run_on else sign_in

    def reading(self, sign_in: SignIn) -> Reading:
        """Of a reply that was neither let in nor refused."""
        reading = Reading(request=sign_in["request"] and Request(sign_in["request"]), silent=sign_in["silent"])
        if "answer" in sign_in:
            reading.answer, reading.answer_doubt = Answer(sign_in["answer"]), sign_in["answer_doubt"]
        if "caller" in sign_in:
            value, doubt, confidence, corrects = sign_in["caller"]
            reading.claims = [Claim(self.item.identifies, value, (), doubt, confidence, corrects)]
            reading.spoken = sign_in["spoken"]
        return reading

    def admitted_claims(self, sign_in: SignIn) -> list[Claim]:
        model = self._model
        claims = [Claim(model.key(name), checked(model.items[name], value)) for name, value in sign_in["facts"].items()]
        return [*claims, Claim(self.item.name, True)]

    def _fits(self, pin: str) -> bool:
        return self.item.range[0] <= len(pin) <= self.item.range[1]

    def _try(self, register: Register, caller: str, pin: str) -> SignIn:
        patient: Patient | Refusal = register.sign_in(caller, pin)
        if isinstance(patient, Refusal):
            return {"refused": str(patient)}
        self.pin = pin
        return {"facts": known_facts(self._model.plan, patient) | {self.item.identifies: patient.id}}


def _unanswered(reading: Reading) -> SignIn:
    return {"request": reading.request and str(reading.request), "silent": reading.silent}
