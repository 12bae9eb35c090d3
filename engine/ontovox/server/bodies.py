"""The JSON that the HTTP API takes and gives."""

import codecs
from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, WithJsonSchema
from pydantic_core import from_json

from ontovox.errors import OntovoxError


class Body(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")

    @classmethod
    def read(cls, content: bytes) -> Self:
        """Whatever the Content-Type says, so that a bare `curl -d` works."""
        try:
            message = from_json(content.removeprefix(codecs.BOM_UTF8), allow_inf_nan=False, cache_strings=False)
        except ValueError as error:
            raise OntovoxError(f"the body is not JSON in UTF-8: {error}") from None
        if not isinstance(message, dict):
            raise OntovoxError("the body must be a JSON object")
        try:
            return cls.model_validate(message)
        except ValidationError as error:
            raise OntovoxError(complaint(error.errors()[0])) from None

    @classmethod
    def described(cls) -> dict[str, Any]:
        return {"requestBody": {"required": True, "content": {"application/json": {"schema": cls.model_json_schema()}}}}


def complaint(error: Any) -> str:
    """One of pydantic's errors, without the value."""
    where = ".".join(str(part)[:80] for part in error["loc"])
    return f"unknown field {where!r}" if error["type"] == "extra_forbidden" else f"{where}: {error['msg']}"


class Start(Body):
    domain: str = Field(description="A served domain's name. Never a path.")
    tolerance: int | None = Field(None, description="1 to 4. Default: the plan's tuning, or else 4.")
    verify: str = Field("adaptive", description="none, implicit, explicit or adaptive.")
    pace: str | None = Field(None, description="stepwise or brief. Default: the server's, or else the plan's.")
    at: str | None = Field(None, description="The item to ask first.")
    strict: bool = Field(False, description="Accept only whole sentences of the grammar.")
    readers: list[str] | None = Field(
        None, max_length=20, description="Which of the server's further readers to consult. Default: all of them."
    )
    known: dict[str, Any] | None = Field(
        None, description="Items not to ask. In a plan with a PIN, the patient and external items are the operator's."
    )
    caller: str | None = Field(None, max_length=64, description="An id or phone number, whose PIN is then asked for.")
    trial: bool = Field(False, description="While nobody is enrolled: patient 1001, PIN 4821. The clinic gets nothing.")


class Hypothesis(BaseModel):
    model_config = ConfigDict(strict=True)

    text: str
    confidence: float | None = Field(None, ge=0, le=1)
    sureness: list[float] | None = Field(None, description="The calibrated chance that each word is right.")


# Spelt out in place, since `described` has nowhere to put a definition.
NBest = list[Annotated[Hypothesis, WithJsonSchema(Hypothesis.model_json_schema())]]


class Retryable(Body):
    turn: int | None = Field(None, description="The `number` of the turn being answered. It makes a retry safe.")


class Said(Retryable):
    model_config = ConfigDict(json_schema_extra={"examples": [{"text": "what can I say?"}]})

    text: str | None = Field(None, description="Typed text; empty for silence.")
    nbest: NBest | None = Field(None, description="What a recogniser heard, best first.")
    heard: int | None = Field(None, ge=0, description="After a barge-in, how many characters of the prompt were said.")


class Happened(Retryable):
    event: str = Field(description="An item of type `event`.")


class Exporting(Body):
    model_config = ConfigDict(json_schema_extra={"examples": [{"details": {"patient.born": "1974-03-14"}}]})

    born: dict[str, int] | None = Field(None, description="Birth years in a family history, by `self` or relation.")
    details: dict[str, str | int] | None = Field(None, description="A letter's or CanRisk's details. None is stored.")


class Turn(BaseModel):
    say: str
    move: str = Field(description="ask, clarify, confirm, review or close.")
    about: list[str]
    understood: bool
    facts: dict[str, Any]
    pending: dict[str, Any]
    done: bool
    outcome: str | list[str] | None
    emergency: str | None = Field(description="The emergency that this turn gives advice for. Make it stand out.")
    options: list[str] = Field(description="What there is to pick from. A reply of exactly these words picks one.")
    multiple: bool = Field(description='Whether several options may be picked, joined by "; ".')


class Answer(BaseModel):
    id: str = Field(description="Whoever holds it can read, continue and delete the dialogue.")
    number: int = Field(description="The turn's number. The opening turn is 0.")
    turn: Turn


class Refused(BaseModel):
    error: str
    say: str | None = Field(None, description="Show it to the person: any advice, and that the reply was not saved.")
    advice: str | None = Field(None, description="The part of `say` that is urgent advice; it may be empty.")
    emergency: str | None = None
