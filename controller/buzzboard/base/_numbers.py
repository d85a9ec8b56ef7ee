"""Jersey numbers, and counts and times in words."""

from typing import Annotated

from pydantic import AfterValidator, Field


def _ascending(span: tuple[int, int]) -> tuple[int, int]:
    if span[0] > span[1]:
        raise ValueError("must run from the lower number to the higher")
    return span


_Number = Annotated[int, Field(strict=True, ge=0, le=99)]
NumberRanges = tuple[Annotated[tuple[_Number, _Number], AfterValidator(_ascending)], ...]


def within(number: str, ranges: NumberRanges) -> bool:
    return any(low <= int(number) <= high for low, high in ranges)


def jersey(digits: str) -> str:
    """`07` is `7`, but `0` and `00` are two numbers."""
    return digits if digits == "00" else str(int(digits))


def ordinal(number: int) -> str:
    suffix = "th" if 10 <= number % 100 <= 20 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{suffix}"


def count(number: int, noun: str) -> str:
    return f"{number} {noun}" if abs(number) == 1 else f"{number} {noun}s"


def minutes_and_seconds(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02}"
