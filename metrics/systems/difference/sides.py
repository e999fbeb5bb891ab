"""Messages that say which of the two systems they are about."""

from collections.abc import Iterator
from contextlib import contextmanager

from ...checks import InputError
from ...questions import Question


@contextmanager
def about(side: str) -> Iterator[None]:
    """Put the side's name before a refusal or a question that is raised within."""
    try:
        yield
    except Question as question:
        raise Question(f"{side}: {question.asks}", question.options) from None
    except InputError as error:
        raise InputError(f"{side}: {error}") from None
