"""Whatever a reader is fed, the outcome is a result that can be shown, or an InputError."""

from contextlib import suppress

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import metrics
from metrics.reading.logprobs import read_probabilities
from metrics.reading.matrices import read_matrix
from metrics.reading.predictions import read_labels, read_scores
from metrics.reading.reviews import read_reviews
from metrics.reading.segments import read_aligned, read_segments
from metrics.reading.tables import read_table
from metrics.render import FORMATS
from tests.metrics.language_models.test_perplexity import PASTES as LOGPROBS
from tests.reading.test_matrices import PASTES as MATRICES
from tests.reading.test_replies import REPLIES
from tests.reading.test_segments import LOG
from tests.reading.test_tables import SAVED


def matrix(source):
    read = read_matrix(source)
    return metrics.classes(matrix=read.rows, labels=read.labels)


READERS = {
    "labels": lambda source: metrics.classes(*read_labels(read_table(source))[:2]),
    "scores": lambda source: metrics.thresholds(
        *read_scores(read_table(source)).cases[:2], at=0.5, positive="café"
    ),
    "matrix": matrix,
    "reviews": lambda source: metrics.aspects(**read_reviews(read_table(source)).arguments),
    "segments": lambda source: metrics.corpus(*read_segments(read_table(source))[:2]),
    "lines": lambda source: metrics.corpus(*read_aligned(source, [source[::-1]])[:2]),
    "logprobs": lambda source: metrics.perplexity(**read_probabilities(source)[0]),
}
PARTS = [
    *"\n\n\n\t\t,,;  |\"'[]{}():+-.%#0011259ab",
    *["label", "score", "pred", "text", "candidate", "references", "logprob", "token", "All", "n"],
    *[
        "None",
        "null",
        "nan",
        "-inf",
        "1e999",
        "1e-999",
        "0.5",
        "1/0",
        "²",
        "٣",
        "猫",
        "---",
        "\\ud800",
    ],
    *[
        '"choices"',
        '"logprobs"',
        '"columns"',
        '"data"',
        "sep=;",
        "```",
        "Reference",
        "\r",
        "\ufeff",
    ],
]
SAMPLES = [*SAVED.values(), *MATRICES, *LOGPROBS.values(), *REPLIES.values(), LOG]
typed = st.lists(st.sampled_from(PARTS), max_size=30).map("".join)


@st.composite
def damaged_samples(draw):
    sample = draw(st.sampled_from(SAMPLES))
    start = draw(st.integers(0, len(sample)))
    patch = "".join(draw(st.lists(st.sampled_from(PARTS), max_size=3)))
    return (
        sample[:start]
        + (patch if isinstance(sample, str) else patch.encode())
        + sample[start + draw(st.integers(0, 9)) :]
    )


def show_or_refuse(work):
    with suppress(metrics.InputError):
        e = work()
        for _, render, *_ in FORMATS.values():
            assert render(e).encode()
        return True
    return False


@pytest.mark.parametrize("reader", READERS)
def test_a_reader_takes_anything(reader):
    shown = set()

    @settings(max_examples=300)
    @given(st.one_of(st.text(), st.binary(), typed, damaged_samples()))
    def feed(source):
        shown.add(show_or_refuse(lambda: READERS[reader](source)))

    feed()
    # A reader that refused everything would pass otherwise.
    assert shown == {True, False}


words = st.one_of(st.text(max_size=20), typed)
numbers = st.lists(st.sampled_from([*"00159.,/%-e ", "1e-300", "1e300", "inf"]), max_size=5).map(
    "".join
)


@given(
    words, words, st.sampled_from(["1", "3", "L", "Lsum", "W", "SU*"]), st.sampled_from([0, 1, 2])
)
def test_the_text_metrics_take_anything(candidate, reference, variant, which):
    show_or_refuse(
        lambda: metrics.bleu(
            candidate, reference, preset=["textbook", "nltk", "sacrebleu-sentence"][which]
        )
    )
    show_or_refuse(
        lambda: metrics.rouge(
            candidate,
            [reference] * 2,
            variant=variant,
            preset=["textbook", "perl", "rouge-score"][which],
        )
    )
    show_or_refuse(lambda: metrics.ngram_perplexity(reference, candidate, order=which + 1))
    show_or_refuse(lambda: metrics.wer(candidate, reference, strip_punctuation=which == 1))
    show_or_refuse(lambda: metrics.exact_match(candidate, reference))


@settings(max_examples=200)
@given(numbers)
@example("1e-300/1e300")
def test_a_number_box_takes_anything(number):
    medical = {"tp": 40, "fp": 5, "fn": 10, "tn": 45}
    show_or_refuse(lambda: metrics.counts(**{**medical, "tp": number}))
    show_or_refuse(lambda: metrics.counts(**medical, beta=number))
    show_or_refuse(lambda: metrics.bleu("a b c", "a b d", weights=number))
    show_or_refuse(lambda: metrics.thresholds([0, 1], [number, 1], at=number))
    show_or_refuse(lambda: metrics.ngram_perplexity("a b", "b a", k=number))
    show_or_refuse(lambda: metrics.perplexity(probabilities=[number, 0.5]))
    show_or_refuse(
        lambda: metrics.aspects(
            [["a+"]], [["a+"]], aspect_references=number, sentiment_references=number
        )
    )
    with suppress(metrics.InputError):
        assert metrics.why(number, metrics.counts(**medical)).verdict
