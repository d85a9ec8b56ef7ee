"""A scale as its user sees it: a live reading, a state with advice, and placings. The time is passed in."""

from decimal import Decimal

from buzzboard.scale._port import Connection, News
from buzzboard.scale._reading import Kind, Reading
from buzzboard.scale._weigher import Pan, Placing, Weigher

SILENT_S = 3.0

_PAN_ADVICE = {
    Pan.WAITING: "Clear the pan. If it is empty already, zero the scale.",
    Pan.READY: "Ready. Put a figure on the pan.",
    Pan.SETTLING: "Hands off while it settles.",
    Pan.WEIGHED: "Lift the figure.",
    Pan.HEAVIER: "It has grown heavier since its verdict. Lift it, and weigh it again.",
    Pan.NEEDS_ZERO: "The zero has moved. Clear the pan, and zero the scale.",
    Pan.TOO_HEAVY: "That is too heavy to be a figure.",
    Pan.TOO_COARSE: "The scale's last digit is too coarse to judge a figure. Set it to grams, with a decimal or two.",
}
_KIND_ADVICE = {
    Kind.OVERLOAD: "The scale is overloaded. Clear the pan.",
    Kind.UNDERLOAD: "The scale reads under its range. Is the pan in place?",
}


class Scale:
    def __init__(self, heaviest: Decimal) -> None:
        self._heaviest = heaviest
        self.weigher = Weigher(heaviest)
        self.connected = False
        self.last: Reading | None = None
        """The last line that was understood."""
        self._fault = "Opening the scale's port."
        self._hint = ""
        self._understood = self._heard = 0.0

    def hear(self, news: News, now: float) -> list[Placing]:
        if isinstance(news, Connection):
            # Whatever is on the pan now may have been weighed already, so a new weigher waits to see it empty.
            self.weigher, self.last = Weigher(self._heaviest), None
            self.connected, self._fault = news.fault is None, news.plain
            self._understood, self._heard = now, now - SILENT_S
            return []
        placings = [self.weigher.tick(now)] if not news else []
        for reading in news:
            self._heard = now
            if reading.kind is Kind.OTHER:
                self._hint = reading.note
            else:
                self.last, self._understood = reading, now
            placings.append(self.weigher.feed(reading, now))
        return [placing for placing in placings if placing]

    def condition(self, now: float) -> tuple[str, str]:
        """A word for programs, and advice for people."""
        if not self.connected:
            return "disconnected", self._fault
        if now - self._understood > SILENT_S:
            if now - self._heard > SILENT_S:
                return "silent", "The scale sends nothing. Check its power, cable, baud rate and output setting."
            return "unreadable", self._hint or "The scale's lines make no sense. Check the format and the baud rate."
        if self.last and self.last.kind is not Kind.WEIGHT:
            return self.last.kind, _KIND_ADVICE.get(self.last.kind, self.last.note)
        return self.weigher.pan, _PAN_ADVICE[self.weigher.pan]
