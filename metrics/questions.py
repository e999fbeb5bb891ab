"""The exception that asks the user how to read an ambiguous input, and the options it offers."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from .checks import InputError

# A message lists at most this many options. A page has room to show more, as buttons.
_MOST_IN_A_SENTENCE = 8


class Option(NamedTuple):
    """One reading of the input.

    `answer` selects it. Each key is a keyword of the function, a flag of the command and a key of
    the page's link. `label` says what the reading is, or only repeats the answer's value.
    """

    label: str
    answer: Mapping[str, object]


def _as_keyword(name: str, value: object) -> str:
    return f"{name}={value!r}"


class Question(InputError):
    """Raised in place of a score where two readings differ and the input settles neither.

    A page shows the options as buttons. A command names their flags, and Python their keywords.
    """

    def __init__(self, asks: str, options: Sequence[Option]) -> None:
        super().__init__(asks, options)
        self.asks, self.options = asks, options

    def spelled(self, spell: Callable[[str, object], str], between: str) -> str:
        """Return the question and its options, with each answer written by `spell`."""
        choices = []
        for label, answer in self.options[:_MOST_IN_A_SENTENCE]:
            written = between.join(spell(name, value) for name, value in answer.items())
            is_bare = label in map(str, answer.values())
            choices.append(written if is_bare else f"{written} ({label})")
        if more := len(self.options) - len(choices):
            choices.append(f"one of {more:,} more")
        return f"{self.asks} Answer with {', or '.join(choices)}."

    def __str__(self) -> str:
        return self.spelled(_as_keyword, ", ")


def one_of(name: str, values: Sequence[str]) -> list[Option]:
    """Return an option for each value of one keyword, such as each class or each column."""
    return [Option(value, {name: value}) for value in values]
