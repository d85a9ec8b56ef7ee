"""The tables that ask to join, and the limits on asking. The monotonic time is passed in."""

import secrets
from dataclasses import dataclass

from buzzboard.base import Refusal
from buzzboard.hall.joining import REQUEST_LIFE_S, Asking, Key

MAX_WAITING = 32
MAX_A_MINUTE = 60
MAX_A_MINUTE_FROM_ONE = 10


@dataclass(slots=True)
class Request:
    asking: Asking
    address: str
    code: str
    expires: float
    refused: bool = False


class Requests:
    def __init__(self) -> None:
        self._by_handle: dict[str, Request] = {}
        self._recent: list[tuple[float, str]] = []

    def add(self, asking: Asking, address: str, now: float) -> Request:
        """A resend is given the same request."""
        handle = Key(asking.key).handle
        if known := self.find(handle, now):
            return known
        self._recent = [(then, source) for then, source in self._recent if now - then < 60]
        from_there = sum(source == address for _, source in self._recent)
        if from_there >= MAX_A_MINUTE_FROM_ONE or len(self._recent) >= MAX_A_MINUTE:
            raise Refusal("too_many_requests", "The hall has been asked too often. Try again in a minute.")
        if len(self.waiting(now)) >= MAX_WAITING:
            raise Refusal("too_many_requests", "Too many tables are waiting. Try again once the desk has answered.")
        self._recent.append((now, address))
        taken = {request.code for request in self._by_handle.values()}
        while (code := f"{secrets.randbelow(10**4):04}") in taken:
            pass
        request = self._by_handle[handle] = Request(asking, address, code, now + REQUEST_LIFE_S)
        return request

    def find(self, handle: str, now: float) -> Request | None:
        self._expire(now)
        return self._by_handle.get(handle)

    def waiting(self, now: float) -> dict[str, Request]:
        self._expire(now)
        return {handle: request for handle, request in self._by_handle.items() if not request.refused}

    def drop(self, handle: str) -> None:
        self._by_handle.pop(handle, None)

    def _expire(self, now: float) -> None:
        self._by_handle = {handle: request for handle, request in self._by_handle.items() if now < request.expires}
