"""The sources of probabilities that need no download."""

import streamlit as st

import metrics
from metrics import Explanation, InputError
from metrics.assets import asset
from metrics.language.given.record import PERPLEXITY
from metrics.language.given.score import next_word
from metrics.language.ngram.record import NGRAM_PERPLEXITY
from metrics.language.surprise import Surprises
from metrics.reading.logprobs import read_probabilities, split_paste

from ..page import Page
from ..state import Fields, Options
from ..state.memory import remember
from ..state.uploads import Supplied
from ..widgets.grid import edit_grid, from_lines, to_lines
from ..widgets.settings import control, setting_fields
from ..widgets.tables import paste_or_upload

SOURCE_FIELDS: Fields = {
    "context": "the cat sat on the",
    "options": "mat\t0.6\nfloor\t0.3\ntable\t0.1",
    "came": "",
    "probabilities": asset("samples/logprobs.tsv").strip(),
    "entry": Options({"grid": "Edit the table", "paste": "Paste or upload"}),
    **setting_fields(PERPLEXITY),
    "train": "the cat sat on the floor\nthe dog sat on the mat\na cat slept on a mat",
    "text": "the cat sat on the mat",
    **setting_fields(NGRAM_PERPLEXITY),
    # Without smoothing, most texts that a visitor types would score infinity.
    "k": "1",
}
MOST_IN_GRID = 200


def one_guess(page: Page) -> Explanation[Surprises]:
    context = page.text("context", "After these words")
    columns = ["the model expects", "with probability"]
    cells = from_lines(page["options"], 2)
    edit_grid(page, "options", columns, cells, to_lines, num_rows="dynamic", alt="The guesses")
    options = [(word, chance) for word, chance in cells if word.strip()]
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
    look = {"num_rows": "dynamic", "height": 250, "alt": "The tokens"}
    edit_grid(page, "probabilities", columns, cells, to_lines, **look)
    return True


def sequence(page: Page) -> Explanation[Surprises]:
    entry = page.segments("entry", "Entry", label_visibility="collapsed")
    if entry == "grid" and _edit_sequence(page):
        supplied = Supplied(page["probabilities"], page["probabilities"])
    else:
        label = (
            "Numbers, token and number on each line, or an API’s response. "
            "A blank line starts a new text."
        )
        supplied = paste_or_upload(page, "probabilities", label, "logprobs.tsv", 170)
    source, identity = supplied
    numbers, how = remember("numbers", identity, lambda: read_probabilities(source))
    base = control(page, PERPLEXITY, "base") if "logprobs" in numbers else "e"
    asked = identity, base
    return remember(
        "sequence", asked, lambda: metrics.perplexity(**numbers, base=base).read_as([how])
    )


def counted(page: Page) -> Explanation[Surprises]:
    train = page.area("train", "Train on these sentences, one on each line")
    text = page.area("text", "Then score this text")
    with st.container(horizontal=True, wrap=False):
        order = control(page, NGRAM_PERPLEXITY, "order")
        k = control(page, NGRAM_PERPLEXITY, "k", width=150)
    preset = control(page, NGRAM_PERPLEXITY, "preset")
    return metrics.ngram_perplexity(train, text, order=order, k=k, preset=preset)
