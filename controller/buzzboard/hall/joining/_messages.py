"""What a table and a hall say to each other, and the key that they prove it by."""

import hmac
import secrets
import socket
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Annotated, Self

from pydantic import Field, StringConstraints

from buzzboard.base import Identifier, LenientModel, Name

REQUEST_LIFE_S = 300

Hex = Annotated[str, StringConstraints(pattern=r"^[0-9a-f]{32}$")]
PortNumber = Annotated[int, Field(strict=True, ge=1, le=65535)]


def machine_name() -> str:
    return socket.gethostname().partition(".")[0][:60] or "Buzzboard"


class Standing(StrEnum):
    WAITING = "waiting"
    JOINED = "joined"
    REFUSED = "refused"
    REMOVED = "removed"


class Asking(LenientModel):
    key: Hex = Field(repr=False)
    name: Name
    """Of the table's machine."""
    table: Identifier | None = None
    """The id that the table must have, if its settings fix one."""


class Asked(LenientModel):
    hall_id: Hex
    name: Name
    code: Annotated[str, StringConstraints(pattern=r"^[0-9]{4}$")]


class CheckIn(LenientModel):
    handle: Hex
    nonce: Hex
    port: PortNumber
    """Of the table's pages."""
    leaving: bool = False
    proof: Hex


class Verdict(LenientModel):
    standing: Standing
    table: Identifier | None
    mqtt_port: PortNumber


class CheckedIn(Verdict):
    proof: Hex


@dataclass(frozen=True, slots=True)
class Key:
    secret: str = field(repr=False)

    @classmethod
    def new(cls) -> Self:
        return cls(secrets.token_hex(16))

    @property
    def handle(self) -> str:
        """Names the key, and is no secret."""
        return self._derive("handle")

    @property
    def password(self) -> str:
        return self._derive("password")

    @property
    def card_token(self) -> str:
        return self._derive("card")

    def check_in(self, hall_host: str, port: int, *, leaving: bool) -> CheckIn:
        nonce = secrets.token_hex(16)
        proof = self._derive("table", nonce, hall_host, port, leaving)
        return CheckIn(handle=self.handle, nonce=nonce, port=port, leaving=leaving, proof=proof)

    def made(self, call: CheckIn, hall_host: str) -> bool:
        return hmac.compare_digest(call.proof, self._derive("table", call.nonce, hall_host, call.port, call.leaving))

    def answer(self, call: CheckIn, verdict: Verdict) -> CheckedIn:
        proof = self._derive("hall", call.nonce, verdict.standing, verdict.table or "", verdict.mqtt_port)
        return CheckedIn(standing=verdict.standing, table=verdict.table, mqtt_port=verdict.mqtt_port, proof=proof)

    def answered(self, call: CheckIn, answer: CheckedIn) -> bool:
        return hmac.compare_digest(answer.proof, self.answer(call, answer).proof)

    def _derive(self, *parts: object) -> str:
        return hmac.new(self.secret.encode(), "\n".join(map(str, parts)).encode(), "sha256").hexdigest()[:32]
