"""PINs are kept only as salted scrypt hashes."""

import hashlib
import hmac
import secrets

_COST = 2**14


def _digest(pin: str, salt: bytes, cost: int) -> str:
    return hashlib.scrypt(pin.encode(), salt=salt, n=cost, r=8, p=1, dklen=32).hex()


def hash_pin(pin: str) -> str:
    salt = secrets.token_bytes(16)
    return f"scrypt${_COST}${salt.hex()}${_digest(pin, salt, _COST)}"


def pin_matches(pin: str, hashed: str | None) -> bool:
    """With no hash it fails just as slowly, so that timing does not tell who is enrolled."""
    _, cost, salt, digest = (hashed or f"scrypt${_COST}$00$").split("$")
    return hmac.compare_digest(_digest(pin, bytes.fromhex(salt), int(cost)), digest)
