"""The steps of BERTScore in words, with the similarity matrix and the score at each layer."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...core.evidence import MOST_ROWS, Chart, Piece, Table, Tokens, first_rows
from ...core.explanation import Explanation, Outline, Stage, Story
from ...core.outline import Tile
from ...core.terms import Step
from ...core.values import decimal, plural
from ...models.encoder import END, LAYERS, START, UNKNOWN
from .formula import BASELINES, DEFAULT_LAYER, Match, Matched, Matching, highest

# The picture shows this many tokens of each text.
MOST_DRAWN = 24
_MARGIN = f"{MOST_DRAWN} Best"


def matrix_table(matching: Matching) -> Table:
    rows = [
        (token, *(f"{x:.2f}" for x in row[:MOST_DRAWN]))
        for token, row in zip(matching.candidate[:MOST_DRAWN], matching.matrix, strict=False)
    ]
    caption = "Similarities of the candidate’s tokens (rows) with the reference’s (columns)."
    return Table(("", *matching.reference[:MOST_DRAWN]), rows, caption, kind="grid")


def matrix_chart(matching: Matching) -> Chart:
    """Return the heat map of similarities, with the best match of each row and column marked."""
    # A token may be repeated, so its label starts with its position, which the axis leaves out.
    rows, columns = (
        [f"{place:02} {token}" for place, token in enumerate(tokens[:MOST_DRAWN])]
        for tokens in (matching.candidate, matching.reference)
    )

    def cell(row: str, column: str, similarity: float, series: str = "") -> dict[str, object]:
        pair = {"candidate": row[3:], "reference": column[3:], "similarity": float(similarity)}
        return {"row": row, "column": column, "series": series, **pair}

    cells = [
        cell(row, column, matching.matrix[i, j])
        for i, row in enumerate(rows)
        for j, column in enumerate(columns)
    ]
    marks, margins = [], []
    for i, j, similarity in (x for x in matching.of_rows if x.place < MOST_DRAWN):
        margin = cell(rows[i], _MARGIN, similarity, "precision")
        margins.append(margin | {"reference": matching.reference[j]})
        marks += [cell(rows[i], x, similarity, "precision") for x in columns[j : j + 1]]
    for j, i, similarity in (x for x in matching.of_columns if x.place < MOST_DRAWN):
        margin = cell(_MARGIN, columns[j], similarity, "recall")
        margins.append(margin | {"candidate": matching.candidate[i]})
        marks += [cell(x, columns[j], similarity, "recall") for x in rows[i : i + 1]]
    return Chart(
        "similarities.matrix",
        {"cells": cells, "marks": marks, "margins": margins},
        "The similarity of each candidate token with each reference token",
        matrix_table(matching),
        (len(rows) + 1, len(columns) + 1, f"Reference {matching.number}".strip()),
    )


def _tokens_stage(matched: Matched) -> Stage:
    texts = [("Candidate", matched.pairs[0].candidate)]
    texts += [(f"Reference {x.number}".strip(), x.reference) for x in matched.matchings]
    says = (
        "A language model, DistilBERT, splits each text into tokens and gives each token a vector "
        "(a list of numbers) that reflects its meaning in that text. The similarity of two tokens "
        "is the cosine of the angle between their vectors, which is 1 if they point the same way. "
        f"The model adds {START} and {END} to mark the start and the end. These two can be a "
        "token’s best match, but are not scored themselves."
    )
    if any(token.startswith("##") for _, tokens in texts for token in tokens):
        says += " A token that starts with ## continues a word."
    shown = Tokens([(label, [Piece(token, True) for token in tokens]) for label, tokens in texts])
    return Stage("Compare every token with every other", says, evidence=[shown], key="tokens")


def _matches_table(
    side: str, matches: Sequence[Match], own: Sequence[str], other: Sequence[str]
) -> Table:
    rows = [(own[i], other[j], decimal(similarity)) for i, j, similarity in matches[:MOST_ROWS]]
    columns = f"{side} token", "best match", "similarity"
    return Table(columns, rows, first_rows(len(matches), "tokens"))


def _steps(matched: Matched, key: str) -> list[Step]:
    """Return one score against each reference and, if there are several, their maximum."""
    return list(dict.fromkeys([*(x.scores[key] for x in matched.matchings), matched.raw[key]]))


def _precision_stage(matched: Matched) -> Stage:
    best = matched.best("precision")
    says = (
        "For each token of the candidate, take its highest similarity with any token of the "
        "reference: the best in its row. Precision (P) is the mean of those values. It is low if "
        "the candidate says things that the reference does not."
    )
    if best.number:
        says += (
            f" The highest precision counts, and the table shows it for reference {best.number}."
        )
    table = _matches_table("candidate", best.of_rows, best.candidate, best.reference)
    steps = _steps(matched, "precision")
    return Stage("Average the rows’ best matches", says, steps, [table], "precision")


def _recall_stage(matched: Matched) -> Stage:
    best = matched.best("recall")
    says = (
        "Do the same for each token of the reference: take the best in its column. Recall (R) is "
        "their mean, and it is low if the candidate leaves things out. F1, the harmonic mean of "
        "precision and recall, is the number that is usually called BERTScore."
    )
    if best.number:
        says += f" Each takes its own maximum. The table shows recall for reference {best.number}."
    table = _matches_table("reference", best.of_columns, best.reference, best.candidate)
    steps = [*_steps(matched, "recall"), *_steps(matched, "f1")]
    return Stage("Average the columns’ best matches, and combine", says, steps, [table], "recall")


def _rescaling_stage(matched: Matched, source: str) -> Stage:
    says = (
        "Every token finds some match, so even unrelated sentences score far above 0. Their mean "
        f"score is the baseline b, {source}. Rescaling moves b to 0 and keeps 1 at 1. It makes "
        "scores easier to read, and never changes which candidate is better."
    )
    if not matched.is_rescaled:
        says += " It is optional, and the result above is not rescaled."
    rows = [
        (x.title, *map(decimal, (x.value, matched.baselines[key], matched.rescaled[key].value)))
        for key, x in matched.raw.items()
    ]
    for title, _, baseline, rescaled in rows:
        if baseline == rescaled:
            says += f" {title} rescales to {rescaled}, which equals its baseline only by chance."
    steps = list(matched.rescaled.values()) if matched.is_rescaled else [matched.rescaled["f1"]]
    table = Table(("", "score", "baseline b", "rescaled"), rows)
    return Stage("Rescale against unrelated texts", says, steps, [table], "rescale")


def _layers_stage(matched: Matched) -> Stage:
    scores = [highest(matched.matchings_at(layer), "f1") for layer in range(LAYERS + 1)]
    curve = [{"x": layer, "y": score.float_or_none} for layer, score in enumerate(scores)]
    now = matched.layer
    label = f"layer {now}: {decimal(scores[now].value)}"
    rows = [
        (str(layer), decimal(score.value), decimal(BASELINES[layer]["f1"]))
        for layer, score in enumerate(scores)
    ]
    chart = Chart(
        "similarities.by_layer",
        {
            "curve": curve,
            "baseline": [{"x": layer, "y": x["f1"]} for layer, x in enumerate(BASELINES)],
            "point": [{**curve[now], "label": label, "is_late": now > LAYERS / 2}],
            "guide": [{"x": DEFAULT_LAYER, "label": "default"}],
        },
        "F1 at each layer of the model, before rescaling",
        Table(("layer", "F1", "baseline b"), rows),
    )
    says = (
        f"The model refines its vectors in {LAYERS} stages, called layers. At layer 0 a vector "
        "depends only on the token and its position, and each later layer mixes in more of the "
        f"sentence. The bert-score library uses layer {DEFAULT_LAYER} for DistilBERT. Its default "
        "model, roberta-large, gives other numbers, so always report the model and the layer."
    )
    return Stage("See how the layer matters", says, evidence=[chart], key="layers")


def _summary(matched: Matched) -> str:
    best = matched.best("f1")
    weakest = min(best.of_rows, key=lambda match: match.similarity)
    precision, recall = (decimal(matched.raw[key].value, 2) for key in ("precision", "recall"))
    says = (
        f"On average, a candidate token’s best match has a similarity of {precision}, and a "
        f"reference token’s has {recall}{', before rescaling' if matched.is_rescaled else ''}."
    )
    if weakest.similarity < 0.995:
        token = best.candidate[weakest.place]
        says += f" The candidate’s weakest match is for “{token}”, at {weakest.similarity:.2f}."
    return says


def _notes(matched: Matched) -> Iterator[str]:
    best = matched.best("f1")
    if best.number:
        yield f"The matrix is for reference {best.number}, which gives the highest F1."
    if max(best.matrix.shape) > MOST_DRAWN:
        yield f"The matrix shows each text’s first {MOST_DRAWN} tokens. The scores use them all."
    texts = [best.candidate, *(pair.reference for pair in matched.pairs)]
    if unknown := sum(tokens.count(UNKNOWN) for tokens in texts):
        yield (
            f"The model’s vocabulary lacks {plural(unknown, 'word')} of these texts. It reads any "
            f"such word as {UNKNOWN}, so they match each other whatever they mean."
        )


def make_story(e: Explanation[Matched]) -> Story:
    matched = e.detail
    means = [_precision_stage(matched), _recall_stage(matched)]
    if not e.settings:  # The similarities of an exercise are made up, and come from no model.
        rescaling = [_rescaling_stage(matched, "which is given")] if matched.is_rescaled else []
        return Story(_summary(matched), [*means, *rescaling])
    says = "Each cell holds the similarity of one candidate token with one reference token."
    matrix = Stage("Fill in the matrix", says, (), [matrix_chart(matched.best("f1"))], "matrix")
    source = "which BERTScore’s authors measured for this model and layer"
    after = [_rescaling_stage(matched, source), _layers_stage(matched)]
    stages = [_tokens_stage(matched), matrix, *means, *after]
    return Story(_summary(matched), stages, list(_notes(matched)))


def outline(e: Explanation[Matched]) -> Outline:
    f1 = "Rescaled BERTScore F1" if e.detail.is_rescaled else "BERTScore F1"
    tiles = [
        Tile(e["f1"], name=f1, detail=f"DistilBERT, layer {e.detail.layer}"),
        Tile(e["precision"], detail="from the rows’ best"),
        Tile(e["recall"], detail="from the columns’ best"),
    ]
    picture = [x for stage in e.stages if stage.key == "matrix" for x in stage.evidence]
    stages = [stage for stage in e.stages if stage.key != "matrix"]
    if picture:
        # A slide shows one step alone, so the first brings the matrix that the others speak of.
        first = stages[0]
        says = (
            f"{first.says} The matrix of similarities has a row for each token of the candidate, "
            "and a column for each token of the reference."
        )
        stages[0] = replace(first, says=says, evidence=[*picture, *first.evidence])
    return Outline(tiles, stages, picture)
