"""The inputs of /perplexity that need no model download."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from typing import Any

import streamlit as st

import metrics
from metrics import Explanation, InputError
from metrics.core.explanation import Arguments, spell
from metrics.core.progress import Progress
from metrics.language_models.formula import Surprises
from metrics.language_models.ngram import NGRAM_PERPLEXITY
from metrics.language_models.perplexity import PERPLEXITY, as_paste, next_word, with_chance
from metrics.reading.logprobs import BARE_LIST, probabilities_in, split_paste, token_columns
from metrics.reading.pasted import Pasted

from .. import show
from ..heavy import heavy
from ..page import Page
from ..state import Data, Fields, Options
from ..state.uploads import supplied
from ..widgets.grid import (
    MOST_IN_GRID,
    Cells,
    edit_grid,
    from_lines,
    replaced_by_a_paste,
    to_lines,
    too_many,
)
from ..widgets.settings import control, setting_fields
from ..widgets.slots import file_in, paste_or_upload, remember_reading, sample_file
from ..widgets.tables import first_rows

SOURCE_FIELDS: Fields = {
    "context": Data("the cat sat on the"),
    "options": Data("mat\t0.6\nfloor\t0.3\ntable\t0.1"),
    "came": "",
    "probabilities": sample_file("logprobs.tsv"),
    "loss": "",
    "entry": Options({"grid": "Edit the table", "paste": "Paste or upload"}),
    **setting_fields(PERPLEXITY),
    "train": Data("the cat sat on the floor\nthe dog sat on the mat\na cat slept on a mat"),
    "text": Data("the cat sat on the mat"),
    **setting_fields(NGRAM_PERPLEXITY),
    # Without smoothing, most texts that a visitor types would score infinity.
    "k": "1",
}


# A paste that no cell could hold: JSON, a printed object, a stream, or a line of several numbers.
_REPLY = r"^[\[{][\s\S]*[,:]|^[\w.]+\([\s\S]*[,=]|^data:|^[-\d.e]+(,? [-\d.e]+)+$"


def _paste_sequence(page: Page, text: str) -> None:
    changes = {"source": "sequence", "entry": "paste", "probabilities": text, "loss": ""}
    page.state.edit(changes, undoable=True)


def _paste_guesses(page: Page, text: str) -> None:
    if re.search(_REPLY, text.strip()):
        _paste_sequence(page, text)
    else:
        page.state.edit({"options": "\n".join(text.splitlines()), "came": ""}, undoable=True)


def _with_probability(page: Page, came: str, chance: str) -> dict[str, str]:
    options = [(word, p) for word, p in from_lines(page["options"], 2) if word.strip()]
    return {"options": to_lines(with_chance(options, came, chance))}


def _drag_to(page: Page, came: str, chance: str) -> None:
    with suppress(InputError):
        page.state.edit(_with_probability(page, came, chance))


def one_guess(page: Page) -> Explanation[Surprises]:
    context = page.text("context", "Context: the words so far")
    columns = ["predicted next word", "probability"]
    cells = from_lines(page["options"], 2)
    with replaced_by_a_paste(
        page, partial(_paste_guesses, page), r"\t.*\r?\n.*\t|" + _REPLY, _REPLY
    ):
        edit_grid(
            page, "options", columns, cells, to_lines, num_rows="dynamic", alt="The predicted words"
        )
    options = [(word, chance) for word, chance in cells if word.strip()]
    if not options:
        raise InputError("Give at least one word and its probability.")
    came = page.select("came", "The actual next word", {word: word for word, _ in options})
    # The dial sends its value through this box, which is hidden.
    page.box("chance", "Its probability", dict(options)[came], partial(_drag_to, page, came))
    return next_word(context, options, came)


def _short_list(pasted: Pasted) -> Cells | str:
    """Return the tokens and their numbers or, if a grid cannot hold them without loss, why not."""
    texts, origin, *_ = pasted
    if not texts:
        return []
    if len(texts) > 1 or origin != BARE_LIST:
        return "The grid takes one plain list, so your input is shown as you gave it."
    if len(texts[0]) > MOST_IN_GRID:
        return too_many(len(texts[0]), "token")
    return [[piece.decode(), number or ""] for piece, number in texts[0]]


def _edit_sequence(page: Page, parsed: Callable[[str], Pasted]) -> bool:
    try:
        table = supplied(page.state, "probabilities")
        cells = remember_reading("grid", table.identity, lambda: _short_list(parsed("")))
    except InputError:
        return False
    if isinstance(cells, str):
        show.aside(cells)
        return False
    if "probabilities" in page.state.input.files:
        file_in(page, "probabilities", "From your file")
    columns = ["token", "probability or log-probability"]
    look: dict[str, Any] = {
        "num_rows": "dynamic",
        "height": "content" if len(cells) < 7 else 250,
        "alt": "The tokens",
    }
    with replaced_by_a_paste(page, partial(_paste_sequence, page), r"\n|" + _REPLY, _REPLY):
        edit_grid(page, "probabilities", columns, cells, to_lines, **look)
    return True


def sequence(page: Page) -> Explanation[Surprises]:
    @cache
    def parsed(loss: str) -> Pasted:
        return split_paste(supplied(page.state, "probabilities").read(), loss)

    entry = page.segments("entry", "Entry", label_visibility="collapsed")
    if entry == "paste" or not _edit_sequence(page, parsed):
        label = (
            "A list of numbers, a token and its number on each line, or an API’s response. "
            "A blank line starts a new text."
        )
        paste_or_upload(page, "probabilities", label, "logprobs.tsv", 170, ["loss"])
    source = supplied(page.state, "probabilities").identity
    if loss := page["loss"]:
        page.button("Choose another loss", {"loss": ""}, size="small")
    identity = source, loss
    if head := remember_reading("head", identity, lambda: parsed(loss).head):
        roles, chosen = token_columns(head)
        first_rows(head, roles, head.assign(roles, chosen))
    numbers, how = remember_reading("numbers", identity, lambda: probabilities_in(parsed(loss)))
    base = "e"
    if "logprobs" in numbers:
        show.aside(
            "These are log-probabilities: 0 means certain, and a lower number means less likely."
        )
        base = numbers.get("base") or control(page, PERPLEXITY, "base")

    def score(progress: Progress) -> Explanation[Surprises]:
        return metrics.perplexity(**{**numbers, "base": base}, progress=progress).read_as([how])

    with page.answer:
        return heavy(page, "sequence", (identity, base), "Scoring the texts", score)


def swept_fields(page: Page, e: Explanation[Surprises], changes: Arguments) -> Arguments:
    """Return the edit for a click on a sweep. A sequence becomes a plain list of its tokens."""
    if page.state.tab == "ngram":
        return changes
    [texts], tokens = changes.values(), e.inputs["tokens"]
    if page.state.tab == "word":
        return _with_probability(page, tokens[0][-1], spell(texts[0][-1]))
    return {"probabilities": as_paste(tokens, texts), "loss": "", **e.settings}


def counted(page: Page) -> Explanation[Surprises]:
    train = page.area("train", "Train on these sentences, one on each line")
    text = page.area("text", "Then score this text")
    with st.container(horizontal=True, wrap=False):
        order = control(page, NGRAM_PERPLEXITY, "order")
        k = control(page, NGRAM_PERPLEXITY, "k", width=150)
    preset = control(page, NGRAM_PERPLEXITY, "preset")

    def score(progress: Progress) -> Explanation[Surprises]:
        return metrics.ngram_perplexity(
            train, text, order=order, k=k, preset=preset, progress=progress
        )

    with page.answer:
        return heavy(page, "ngram", (train, text, order, k, preset), "Scoring the text", score)
