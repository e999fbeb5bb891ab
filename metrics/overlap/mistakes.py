"""What a student may do wrong with a candidate and its references."""

from collections.abc import Callable, Iterator

from ..working.explanation import Explanation
from ..working.mistakes import Mistake


def one_reference(
    score: Callable[..., Explanation[object]], e: Explanation[object], key: str
) -> Iterator[Mistake]:
    candidate, references = e.inputs["candidate"], e.inputs["references"]
    if len(references) > 1:
        for number, reference in enumerate(references, 1):
            says = f"That is the score against reference {number} alone. Look at the other one too."
            yield Mistake(says, score(candidate, reference, **e.settings)[key])
