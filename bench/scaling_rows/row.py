"""One line of the table, and what makes such lines."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from .inputs import Inputs
from .tools import Tools


@dataclass(frozen=True)
class Row:
    name: str
    input: str
    measure: str
    value: float
    goal: str
    detail: str
    digits: int = 2


# Is given its own name.
Trial = Callable[[str, Tools, Inputs], Iterator[Row]]
