"""DocVQA's edit similarity (Biten et al. 2019): its score, explanation, mistakes and record."""

from collections.abc import Sequence
from fractions import Fraction

from .. import checks, limits
from ..checks import quoted
from ..core.evidence import Alignment
from ..core.explanation import Explanation, Outline, Stage, Story
from ..core.metric import SCORE, Metric
from ..core.mistakes import COMMON, FormulaMistake
from ..core.outline import Tile
from ..core.routes import Link, parted
from ..core.source import Source
from ..core.terms import Step, apply, because, given, step
from ..core.values import plural
from ..text.edits import align, distance
from .exact_match import ANSWER_INPUTS, read_answers

# The normalized output, and the target that is closest to it.
Answer = Explanation[tuple[str, str]]
_THRESHOLD = Fraction(1, 2)
_LONGEST_DRAWN = 200


def _normalized(text: str, name: str) -> str:
    return " ".join(checks.text(text, name, limits.ANSWER_CHARACTERS).lower().split())


def _similarity(ours: str, theirs: str) -> Step:
    if not ours and not theirs:
        return step("Similarity", because(1, "two empty texts are the same"))
    longer = apply("max", given("output length", len(ours)), given("target length", len(theirs)))
    return step("Similarity", 1 - given("edits", distance(theirs, ours)) / longer)


def edit_similarity(prediction: str, answers: str | Sequence[str]) -> Answer:
    """Return an output's `similarity` to the closest target, and `anls`, which is 0 below 0.5.

    >>> float(edit_similarity("Smyth", ["Smith"])["anls"])
    0.8
    """
    listed, ours = read_answers(answers), _normalized(prediction, "The output")
    targets = [target for text in listed if (target := _normalized(text, "A target"))] or [""]
    closest = max(targets, key=lambda target: _similarity(ours, target).number)
    similarity = _similarity(ours, closest)
    credit = because(similarity, "the similarity is at least 0.5")
    if similarity < _THRESHOLD:
        credit = because(0, "the similarity is below 0.5")
    return Explanation(
        metric="edit_similarity",
        title="Edit similarity",
        inputs={"prediction": prediction, "answers": listed},
        settings={},
        results={"anls": step("Credit (ANLS)", credit, "Credit"), "similarity": similarity},
        headline=["anls"],
        detail=(ours, closest),
        make_story=_make_story,
        make_outline=lambda e: Outline([Tile(e["anls"])], e.stages, e.stages[0].evidence),
    )


def _make_story(e: Answer) -> Story:
    ours, closest = e.detail
    edits = plural(distance(closest, ours), "edit")
    is_short = 0 < max(map(len, e.detail)) <= _LONGEST_DRAWN
    stages = [
        Stage(
            "Count the edits",
            "Both texts are converted to lower case, and repeated spaces are collapsed. The edit "
            "(Levenshtein) distance is the fewest characters that must be substituted, deleted or "
            f"inserted to turn one into the other. For the closest target, it is {edits}.",
            evidence=[Alignment("character", align(closest, ours))] if is_short else [],
        ),
        Stage(
            "Turn the distance into a similarity",
            "Dividing by the longer text’s length gives a proportion, which is taken from 1.",
            [e["similarity"]],
        ),
        Stage(
            "Apply the threshold",
            "A misread character should cost a little, but a different answer should earn nothing. "
            "So a similarity below 0.5 counts as 0. The mean credit over all questions is the "
            "average normalized Levenshtein similarity (ANLS).",
            [e["anls"]],
        ),
    ]
    summary = f"The output is {edits} away from the closest target, {quoted(closest)}."
    return Story(summary, stages, [] if closest else ["Warning: the target is empty."])


EDIT_SIMILARITY = Metric(
    score=edit_similarity,
    title="edit similarity",
    summary="DocVQA's credit for an answer (ANLS), by its edit distance from a target",
    source=Source(
        ANSWER_INPUTS,
        example={"prediction": "north harbor trading firm", "answers": ["north harbour trading"]},
        perfect={"prediction": "Harbour", "answers": ["harbour"]},
    ),
    results={"anls|similarity": SCORE},
    mistakes=[
        FormulaMistake(
            "the distance is divided by the target’s length, not by the longer length",
            ["anls"],
            lambda e, _: (
                1 - given("edits", distance(*e.detail)) / given("length", len(e.detail[1]))
            ),
            rarity=COMMON,
        ),
    ],
    link=Link(
        "leaderboards",
        lambda e: {
            "tool": "edit_similarity",
            "doc_output": e.inputs["prediction"],
            "doc_answers": parted(e.inputs["answers"]),
        },
    ),
)
