"""The sources of probabilities that need no download."""

import streamlit as st

import metrics
from metrics import Explanation, InputError
from metrics.assets import asset
from metrics.language.given import BASES, next_word
from metrics.language.ngram import PRESETS
from metrics.language.surprise import Surprises
from metrics.reading.logprobs import read_probabilities, split_paste

from .grid import edit_grid, from_lines, to_lines
from .memory import remember
from .page import Page
from .state import Fields, Options
from .tables import Supplied, paste_or_upload

FIELDS: Fields = {
    "context": "the cat sat on the",
    "options": "mat\t0.6\nfloor\t0.3\ntable\t0.1",
    "came": "",
    "probabilities": asset("samples/logprobs.tsv").strip(),
    "entry": Options({"grid": "Edit the table", "paste": "Paste or upload"}),
    "base": Options(BASES),
    "train": "the cat sat on the floor\nthe dog sat on the mat\na cat slept on a mat",
    "text": "the cat sat on the mat",
    "order": Options(
        {"1": "1: no context", "2": "2: one word back", "3": "3: two words back"}, "2"
    ),
    "k": "1",
    "preset": Options({name: f"{name}: {preset.meaning}" for name, preset in PRESETS.items()}),
}
MOST_IN_GRID = 200


def one_guess(page: Page) -> Explanation[Surprises]:
    context = page.text("context", "After these words")
    columns = ["the model expects", "with probability"]
    edit_grid(
        page,
        "options",
        columns,
        from_lines(page["options"], 2),
        to_lines,
        num_rows="dynamic",
        alt="The guesses",
    )
    options = [(word, chance) for word, chance in from_lines(page["options"], 2) if word.strip()]
    if not options:
        raise InputError("Give at least one word and its probability.")
    came = page.select("came", "The word that came", {word: word for word, _ in options})
    return next_word(context, options, came)


def _edit_sequence(page: Page) -> bool:
    """False unless the text is one short list, which a grid can hold without loss."""
    try:
        texts, origin, _ = split_paste(page["probabilities"])
    except InputError:
        return False
    if len(texts) != 1 or len(texts[0]) > MOST_IN_GRID or origin != "a list":
        return False
    cells = [[piece.decode(), number or ""] for piece, number in texts[0]]
    columns = ["token", "probability or log-probability"]
    edit_grid(
        page,
        "probabilities",
        columns,
        cells,
        to_lines,
        num_rows="dynamic",
        height=250,
        alt="The tokens",
    )
    return True


def sequence(page: Page) -> Explanation[Surprises]:
    if page.segments("entry", "Entry", label_visibility="collapsed") == "grid" and _edit_sequence(
        page
    ):
        supplied = Supplied(page["probabilities"], page["probabilities"])
    else:
        label = (
            "Numbers, token and number on each line, or an API’s response. "
            "A blank line starts a new text."
        )
        supplied = paste_or_upload(page, "probabilities", label, "logprobs.tsv", 170)
    numbers, how = remember(
        "numbers", supplied.identity, lambda: read_probabilities(supplied.source)
    )
    base = page.select("base", "The logarithms are") if "logprobs" in numbers else "e"
    return remember(
        "sequence",
        (supplied.identity, base),
        lambda: metrics.perplexity(**numbers, base=base).read_as([how]),
    )


def counted(page: Page) -> Explanation[Surprises]:
    train = page.area("train", "Train on these sentences, one on each line")
    text = page.area("text", "Then score this text")
    with st.container(horizontal=True, wrap=False):
        order, k = page.select("order", "Order"), page.text("k", "Add k to each count", width=150)
    return metrics.ngram_perplexity(
        train, text, order=order, k=k, preset=page.select("preset", "Convention")
    )
