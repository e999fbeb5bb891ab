"""Reading the lines typed on /wer as a test set."""

from metrics import InputError, Question
from metrics.core.values import plural
from metrics.questions import Option
from metrics.reading.aligned import paired_by_ids, start_with_ids


def ask_about_ids(candidate: str, reference: str) -> None:
    """Raise a Question if two texts look like test sets whose lines have ids."""
    if start_with_ids([candidate.split("\n"), reference.split("\n")]):
        raise Question(
            "Each line seems to have an id. Is this a test set, whose lines are paired by their "
            "ids, or one text in which the ids are ordinary words?",
            [
                Option("It is a test set with ids", {"test_set": True}),
                Option("It is one text", {"ids": False}),
            ],
        )


def paired_lines(
    candidate: str, reference: str, ids: bool | None, notes: list[str]
) -> tuple[list[str], list[str]]:
    """Split the candidate and the reference into paired segments, one for each line.

    An empty line at the end counts as a segment only if the other text has words there.
    """
    ours, theirs = paired_by_ids([candidate.split("\n"), reference.split("\n")], ids, notes)
    count = max("\n".join(lines).rstrip().count("\n") + 1 for lines in (ours, theirs))
    if min(len(ours), len(theirs)) < count:
        raise InputError(
            f"The reference has {plural(len(theirs), 'line')} and the candidate {len(ours):,}. "
            "They pair up line by line, so leave a line empty where nothing was said or written."
        )
    return ours[:count], theirs[:count]
