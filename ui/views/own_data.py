"""Home's boxes for any paste or file, which lead to the page that takes it."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

import streamlit as st

from metrics import InputError, Question
from metrics.choosing import Fit, NoFitError, fits_of, kinds_taken
from metrics.reading.decoding import decode
from metrics.reading.recognition import File, RawInput
from metrics.render.link import link_query
from metrics.render.templating import html

from .. import show
from ..catalog import PageText, catalog
from ..features.handover import hand_over
from ..state import Data, Fields, State
from ..state.address import fits
from ..state.history import Upload
from ..state.origin import OpenedItem
from ..state.uploads import supplied
from ..widgets.form import Form
from ..widgets.questions import literal
from ..widgets.slots import paste_or_upload, remember_reading

_BOXES = {
    "data": "Paste a table, a list, a matrix, a log or a text",
    "data2": "A second input, if you have one, such as the references",
}
# Each answer costs another scoring of the data, and another button.
_MOST_QUESTIONS, _MOST_ANSWERS = 2, 2
OWN_DATA_FIELDS: Fields = dict.fromkeys(_BOXES, Data("", "rows"))


class Offer(NamedTuple):
    """A page that takes the data, with the values for its fields.

    If the page cannot ask a question about the data itself, each answer has an offer of its own.
    """

    page: str
    kind: str
    fields: Mapping[str, str | Upload]
    notes: Sequence[str] = ()
    asks: str = ""
    answer: str = ""


def _handed(fit: Fit, held: Sequence[str | Upload]) -> Offer:
    """Return the offer of a page that reads the data itself."""
    intake = fit.intake
    if intake.is_typed or len(held) != len(fit.raw.files):
        held = [decode(file.data, []).strip() for file in fit.raw.files]
    # A field that gets nothing must not keep its sample.
    fields = dict.fromkeys(intake.fields, "") | dict(zip(intake.fields, held, strict=False))
    if intake.is_typed and not fits({name: str(text) for name, text in fields.items()}):
        raise InputError(
            f"This is {intake.kind}, but too long to carry over. Paste it on its page."
        )
    return Offer(fit.metric.link.page, intake.kind, {**intake.tab, **fields})


def _scored(fit: Fit, questions_left: int, **answers: object) -> Iterator[Offer]:
    """Yield the offer of a page that cannot read the data, or one for each answer to a question."""
    try:
        e = fit.score(None, **answers)
    except Question as question:
        if not questions_left or len(question.options) > _MOST_ANSWERS:
            raise
        for label, answer in question.options:
            for offer in _scored(fit, questions_left - 1, **{**answers, **answer}):
                answered = ", ".join(filter(None, [label, offer.answer]))
                yield offer._replace(asks=f"{question.asks} {offer.asks}", answer=answered)
    else:
        yield Offer(fit.metric.link.page, fit.intake.kind, link_query(e), e.input_notes)


def _offers(state: State, names: Sequence[str]) -> list[Offer]:
    found = fits_of(RawInput([File(supplied(state, name).as_bytes()) for name in names]))
    held = [state.input.held_in(name) for name in names]
    by_page = {fit.metric.link.page: fit for fit in reversed(found)}
    offers: list[Offer] = []
    errors = []
    for fit in (fit for fit in found if by_page[fit.metric.link.page] is fit):
        try:
            offers += [_handed(fit, held)] if fit.intake.fields else _scored(fit, _MOST_QUESTIONS)
        except InputError as error:
            errors.append(error)
    if not offers:
        raise errors[0]
    return offers


def _open(state: State, offer: Offer) -> None:
    says = " ".join([f"This is your data from Home, read as {offer.kind}.", *offer.notes])
    hand_over(state, offer.page, offer.fields, OpenedItem(says))


def _has_just_come(state: State, names: Sequence[str]) -> bool:
    """Return whether the visitor has just uploaded a file, or pasted several lines at once.

    Someone who is typing, who followed a link or who has come Back is not taken to another page.
    """
    given, edited = state.input, state.edited_at(*_BOXES)
    lines = sum(given.values[name].strip().count("\n") for name in names)
    was_edited, had_lines = given.memo.get("last seen", (0, 0))
    given.memo["last seen"] = edited, lines
    is_upload = any(given.edited_at.get(name) == edited for name in given.files)
    return edited > was_edited and (is_upload or lines > had_lines + 1)


def _swap(state: State) -> None:
    first, second = _BOXES
    values, files = dict(state.values), dict(state.input.files)
    state.edit({first: values[second], second: values[first]})
    state.input.files.update({first if name == second else second: x for name, x in files.items()})


def _show_offers(form: Form, offers: Sequence[Offer], is_two: bool) -> None:
    for place, kind in enumerate(dict.fromkeys(offer.kind for offer in offers)):
        its = {n: offer for n, offer in enumerate(offers) if offer.kind == kind}
        says = f"{'It can also be read as' if place else 'This looks like'} {kind}"
        says += ", in that order." if is_two else "."
        says += " Choose a page." if len(its) > 1 else ""
        for page, asks in {offer.page: offer.asks for offer in its.values() if offer.asks}.items():
            says += f" The page “{catalog()[page].menu}” needs an answer first. {asks}"
        show.paragraph(says, "question", "status")
        with st.container(horizontal=True, gap="xsmall"):
            for number, offer in its.items():
                answer = f": {literal(offer.answer)}" if offer.answer else ""
                label = f"{catalog()[offer.page].menu}{answer} →"
                look = {"key": f"offer-{number}", "type": "secondary" if number else "primary"}
                form.action(label, partial(_open, form.state, offer), **look)
    if is_two:
        form.action("Swap the two inputs", partial(_swap, form.state), type="tertiary")


def _pages_by_kind() -> dict[str, PageText]:
    return {kind: catalog()[metric.link.page] for kind, metric in kinds_taken().items()}


def own_data(form: Form) -> None:
    state = form.state
    show.markup(html("home.own_data"))
    for column, (name, label) in zip(
        st.container(key="own-data").columns(2), _BOXES.items(), strict=True
    ):
        with column:
            paste_or_upload(form, name, label, None)
    names = [name for name in _BOXES if form[name].strip() or name in state.input.files]
    has_just_come = _has_just_come(state, names)
    if not names:
        return
    try:
        identity = [supplied(state, name).identity for name in names]
        offers = remember_reading("offers", identity, partial(_offers, state, names))
    except NoFitError as error:
        show.markup(html("home.no_fit", error.looks_like, _pages_by_kind()))
    except InputError as error:
        show.problem(str(error))
    else:
        # Two inputs could be the wrong way round, so their order is shown first.
        if has_just_come and len(offers) == len(names) == 1:
            _open(state, offers[0])
        with st.container(key="question"):
            _show_offers(form, offers, len(names) > 1)
