"""Who may call, and what is known of them from before. The dialogue engine sees only the `Register` protocol."""

from ontovox.register.patients import MAX_WRONG_PINS, Patient, PinChecker, Refusal, Register, known_facts
from ontovox.register.pins import hash_pin, pin_matches

__all__ = ["MAX_WRONG_PINS", "Patient", "PinChecker", "Refusal", "Register", "hash_pin", "known_facts", "pin_matches"]
