"""The two inputs of /ranking: one list of grades, or a run with its judgments."""

import re
from dataclasses import replace
from functools import partial

import streamlit as st

import metrics
from metrics import Explanation, InputError
from metrics.core.explanation import Arguments, spell
from metrics.core.metric import AnyMetric
from metrics.core.progress import Progress
from metrics.core.source import Read
from metrics.reading.searches import ROLES, names_both_lists
from metrics.retrieval.explain import (
    MEASURES,
    MOST_DRAWN,
    MOST_QUERIES_DRAWN,
    make_story,
    outline,
    outline_run,
)
from metrics.retrieval.formula import RankingWorking, checked_grades, never_retrieved
from metrics.retrieval.queries import Queries, in_ranked_order
from metrics.retrieval.record import MEAN_RANKING, RANKING, read_files
from metrics.retrieval.titles import MADE_UP, Search

from .. import show
from ..heavy import heavy
from ..page import Page
from ..state import Data, Fields, Options, Tabs
from ..state.address import fits
from ..state.memory import remember
from ..state.origin import OpenedItem, OriginKind
from ..state.uploads import supplied
from ..widgets.clicks import clicked_index, on_message
from ..widgets.parts import first_shown
from ..widgets.settings import setting_fields, settings_expander
from ..widgets.slots import paste_or_upload, refuse_half_a_sample, remember_reading, sample_file

FIELDS: Fields = {
    "source": Tabs(
        {"list": "One list", "run": "Many queries"},
        fills={"list": ["grades", "missed"], "run": ["run", "qrels"]},
    ),
    "show": Options({key: measure.label for key, measure in MEASURES.items()}),
    "grades": Data("0 1 1 0 0 1 0 1"),
    "missed": Data(),
    "judged": "",
    "run": sample_file("search.run"),
    "qrels": sample_file("search.qrels"),
    **{role.keyword: "" for role in ROLES},
    "part": "",
    **setting_fields(MEAN_RANKING),
    # A blank k means the usual 10 for a run, and 5 for a list, which is drawn with fewer results.
    "k": "",
}
# The key of the input's memo that holds the search, and the grades that its titles belong to.
_SEARCH = "search"


def _settings(page: Page, metric: AnyMetric, usual_k: int) -> Arguments:
    page.inherit({"k": usual_k})
    page.text("k", "Cut-off k (the number of top results that are scored)")
    return settings_expander(page, metric, elsewhere=["k"])


def _take_judged(page: Page) -> None:
    """Convert a link's `judged` grades, which the Python function also takes, into `missed`.

    The page stores only the grades that were never retrieved, because a click that changes a result
    would make `judged` out of date.
    """
    if judged := page["judged"]:
        page.set(judged="")
        try:
            grades = checked_grades(page["grades"], "The grade at rank")
            page.set(missed=never_retrieved(grades, checked_grades(judged, "Judged grade")))
        except InputError as error:
            page.state.input.complaints.append(f"The link’s “judged” was ignored. {error}")


def _search(page: Page, grades: list[int]) -> Search | None:
    """Return the query and titles to draw, which follow the results as they are moved.

    A sample has made-up ones, a query that was opened from a run has its own name and document ids,
    and a visitor's list has none.
    """
    given, kind, top = page.state.input, page.state.origin.kind, grades[:MOST_DRAWN]
    memo, is_item = given.memo, kind is OriginKind.ITEM
    search, before = memo.get(_SEARCH, (MADE_UP, top))
    if not is_item and not search.is_made_up:
        search, before = MADE_UP, top
    # Any list of 0s and 1s resembles a sample, but clicks and moves never change its length.
    length = len(before) if is_item else len(given.start["grades"].split()[:MOST_DRAWN])
    if kind is OriginKind.VISITOR or len(top) != length or (is_item and search.is_made_up):
        return None
    memo[_SEARCH] = search.after_edit(before, top), top

    def swap(message: str) -> None:
        # Exchanging two equal grades changes no field, so results.js reports it as a message.
        if found := re.fullmatch(r"swap~(\d{1,2})", message):
            memo[_SEARCH] = memo[_SEARCH][0].swapped(int(found[1])), top

    on_message(page.state, swap)
    followed: Search = memo[_SEARCH][0]
    return followed


def one_list(page: Page) -> Explanation[RankingWorking]:
    _take_judged(page)
    measure = page.segments("show", "Metric")
    typed = page.text("grades", "Relevance grades, from the top (0 is not relevant)")
    hint = "none"
    missed = page.text(
        "missed", "Grades of relevant items that were never retrieved", placeholder=hint
    )
    settings = _settings(page, RANKING, 5)
    grades = checked_grades(typed, "The grade at rank")
    judged = grades + checked_grades(missed, "The grade of never-retrieved item")
    search = _search(page, grades)
    return replace(
        metrics.ranking(grades, judged=judged, **settings),
        make_story=partial(make_story, measure=measure),
        make_outline=partial(outline, measure=measure, on_page=True, search=search),
    )


def holds_judgments(page: Page) -> bool:
    """Return whether to read the run as a table that also lists each query's expected ids."""
    run, has_qrels = supplied(page.state, "run"), supplied(page.state, "qrels").identity
    return not has_qrels or remember("alone", run.identity, lambda: names_both_lists(run.read()))


def many_queries(page: Page) -> Explanation[Queries]:
    show.aside(
        "A run lists a search’s results for each query, and the judgments grade them. Both use the "
        "file formats of the Text Retrieval Conference (TREC)."
    )
    label = "Run: query Q0 document rank score tag, or a table of retrieved and expected ids"
    paste_or_upload(page, "run", label, "search.run", 100, [role.keyword for role in ROLES])
    paste_or_upload(page, "qrels", "Judgments: query 0 document grade", "search.qrels", 100)
    settings = _settings(page, MEAN_RANKING, 10)
    run, qrels = supplied(page.state, "run"), supplied(page.state, "qrels")
    is_alone = holds_judgments(page)
    if is_alone and qrels.identity:
        show.aside("Your table lists the expected ids itself, so the judgments above are not used.")
    elif not is_alone:
        refuse_half_a_sample(page, {"run": "the run", "qrels": "the judgments"})
    columns = {role.keyword: page[role.keyword] for role in ROLES if page[role.keyword]}
    files = run.identity, qrels.identity, columns

    def read() -> Read:
        return read_files(run.read(), None if is_alone else qrels.read(), **columns)

    def score(progress: Progress) -> Explanation[Queries]:
        inputs, notes = remember_reading("read", files, read)
        return metrics.mean_ranking(**inputs, **settings, progress=progress).read_as(notes)

    with page.answer:
        e = heavy(page, "scored", (files, settings), "Scoring the queries", score)
    queries = len(e.detail.scored)
    start = first_shown(page, "part", "Queries in the table", queries, MOST_QUERIES_DRAWN)
    return replace(e, make_outline=partial(outline_run, start=start, can_be_opened=True))


def open_clicked_query(page: Page, e: Explanation[Queries]) -> None:
    if (index := clicked_index(page.state, len(e.detail.scored))) is None:
        return
    name, listed, *_ = e.detail.scored[index]
    found = dict(listed.hits)
    grades = [found.get(rank, 0) for rank in range(1, listed.length + 1)]
    missed = never_retrieved(grades, e.inputs["qrels"][name].values())
    fields = {"grades": grades, "missed": missed, "show": "ap", **e.detail.rules._asdict()}
    query = {key: spell(value) for key, value in fields.items()}
    if not fits(query):
        show.problem(f"Query {name[:60]} has too many results to open. Its row holds its scores.")
        return
    item = OpenedItem.named(f"query {name[:60]} of {page.state.origin.whose} run")
    # The run stays in its own tab.
    page.state.go_on({**query, "source": "list", "lesson": ""})
    page.state.input.mark_as(item)
    scores = e.inputs["run"][name]
    documents = [document for _, document in in_ranked_order(scores.values(), scores)[:MOST_DRAWN]]
    page.state.input.memo[_SEARCH] = Search(name, documents), grades[:MOST_DRAWN]
    st.rerun()
