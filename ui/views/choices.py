"""The widgets of a multiple-choice question. In a link, each column has one line per option."""

from functools import partial

import streamlit as st

from metrics import InputError, checks, limits
from metrics.benchmarks.choices.formula import LETTERS, LINE_BREAK, read_place, split_places
from metrics.render.templating import html

from .. import show
from ..state import State
from ..widgets.form import Form

_COLUMNS = "choices", "logprobs"
_FEWEST = 2
_SEVERAL = "several are right"


def drop_stray_question(form: Form) -> None:
    """Clear our sample question if a link has brought options of its own but no question."""
    state = form.state
    ours, theirs = (set(x["choices"].split("\n")) for x in (state.defaults, state.values))
    is_untouched = not state.edited_at("question", "choices")
    if is_untouched and form["question"] == state.defaults["question"] and not ours & theirs:
        form.set(question="")


def _columns(state: State) -> dict[str, list[str]]:
    """Return the options and log-probabilities at equal length, since a link's may differ."""
    lines = {name: state[name].split("\n") for name in _COLUMNS}
    is_circular = state["source"] == "circular"
    count = max(_FEWEST, len(lines["choices"]), 0 if is_circular else len(lines["logprobs"]))
    return {name: (column + [""] * count)[:count] for name, column in lines.items()}


def _edit(state: State, name: str, row: int, text: str) -> None:
    column = _columns(state)[name]
    # The row may have been removed while this edit was on its way.
    if row < len(column):
        column[row] = text
        state.edit({name: "\n".join(column)})


def _add(state: State) -> None:
    state.edit({name: "\n".join([*column, ""]) for name, column in _columns(state).items()})


def _remove_last(state: State) -> None:
    columns = _columns(state)
    was_filled = any(column[-1] for column in columns.values())
    changes = {name: "\n".join(column[:-1]) for name, column in columns.items()}
    # An option that is added later must not inherit the mark of this one.
    last = len(columns["choices"]) - 1
    golds = [place for place in split_places(state["gold"]) if _gold_place(place) != last]
    state.edit({**changes, "gold": ",".join(golds)}, was_filled)


def _buttons(form: Form, count: int) -> None:
    with st.container(horizontal=True, gap="xsmall"):
        if count < limits.CHOICES:
            form.action("Add an option", partial(_add, form.state), size="small")
        if count > _FEWEST:
            label = f"Remove option {LETTERS[count - 1]}"
            look = {"key": "remove-option", "size": "small", "type": "tertiary"}
            form.action(label, partial(_remove_last, form.state), **look)


def option_rows(form: Form, with_logprobs: bool) -> tuple[list[str], list[str]]:
    """Draw a row for each option, and return the options and their log-probabilities.

    Blank rows at the end are left out of the result.
    """
    options, logprobs = _columns(form.state).values()
    count = len(options)
    if count > limits.CHOICES:
        form.area("choices", "Options, one on each line")
        form.area("logprobs", "Their log-probabilities, one on each line")
        checks.at_most(count, limits.CHOICES, "The question", "options")

    def box(name: str, row: int, label: str, shown: str, **look: object) -> None:
        on_edit = partial(_edit, form.state, name, row)
        form.box(f"{name}-{row}", label, shown, on_edit, label_visibility="collapsed", **look)

    with st.container(gap="xxsmall"):
        show.markup(html("choices.headings", with_logprobs))
        for row, letter in enumerate(LETTERS[:count]):
            with st.container(
                horizontal=True, vertical_alignment="center", gap="xsmall", wrap=False
            ):
                st.html(str(html("choices.letter", letter)), width=16)
                box("choices", row, f"Option {letter}", options[row])
                if with_logprobs:
                    label = f"Log-probability of option {letter}"
                    box("logprobs", row, label, logprobs[row], width=96)
        _buttons(form, count)
    while count > _FEWEST and not (options[count - 1] or (with_logprobs and logprobs[count - 1])):
        count -= 1
    return [option.replace(LINE_BREAK, "\n") for option in options[:count]], logprobs[:count]


def _gold_place(place: str) -> int | None:
    try:
        return read_place(place, "gold", limits.CHOICES)
    except InputError:
        return None


def gold_pills(form: Form, count: int) -> str:
    """Return the indexes of the right options, which visitors see as letters.

    A right option that has been removed no longer counts. A link's bad index stays, to be refused
    by name.
    """
    state, letters = form.state, list(LETTERS[:count])
    places = {place: _gold_place(place) for place in split_places(form["gold"])}
    shown = sorted({letters[i] for i in places.values() if i is not None and i < count})

    def mark(chosen: str | list[str] | None) -> None:
        state.edit({"gold": ",".join(str(LETTERS.index(x)) for x in sorted(chosen or ""))})

    def allow_several(is_allowed: bool) -> None:
        state.input.memo[_SEVERAL] = is_allowed
        if not is_allowed and shown[1:]:
            mark(shown[0])

    takes_several = state.input.memo.setdefault(_SEVERAL, len(shown) > 1)
    if takes_several:
        state.widgets.tie(key := "choices-golds", shown, mark)
        st.pills(
            "Right answers", letters, default=shown, key=key, selection_mode="multi", wrap=True
        )
    else:
        state.widgets.tie(key := "choices-gold", only := next(iter(shown), None), mark)
        st.pills("Right answer", letters, default=only, key=key, wrap=True)
    state.widgets.tie(key := "choices-several", takes_several, allow_several)
    st.checkbox("Several are right", takes_several, key=key)
    if not state.edited_at("choices", "logprobs"):
        return form["gold"]
    return ",".join(place for place, index in places.items() if (index or 0) < count)


def picks_box(form: Form) -> str:
    picks = form.text("picks", "The model’s letter in each round", placeholder="A B ? D")
    # Python takes indexes from 0 too, but a visitor who types 1 means the first option.
    if any(map(str.isdecimal, picks)):
        raise InputError("Give the model’s answers as letters, such as A B C.")
    return picks
