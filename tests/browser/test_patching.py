"""Patched HTML ends up as the browser itself would have parsed it."""

import pytest
from playwright.sync_api import Error, expect

from metrics.assets import asset
from tests.browser.steps import box, visit
from tests.support import VIEWS, patched_html, run_page
from ui.lessons import course

PATCH_EACH = """async ([source, pieces]) => {
  const module = await import(URL.createObjectURL(new Blob([source], { type: "text/javascript" })));
  document.body.innerHTML = '<div class="stHtml"></div>';
  return pieces.filter((html) => {
    module.default({ parentElement: document.body, data: { html } });
    const parsed = document.body.firstChild.cloneNode();
    parsed.innerHTML = html;
    return !document.body.firstChild.isEqualNode(parsed);
  });
}"""


def wrongly_patched(tab, pieces):
    return tab.evaluate(PATCH_EACH, [asset("patch.js"), pieces])


def test_the_steps_of_every_view_and_lesson_turn_into_each_other(tab):
    visits = [*VIEWS, *((lesson.page, {"lesson": lesson.name}) for lesson in course())]
    pages = [run_page(page, **query) for page, query in visits]
    pieces = [piece for page in pages for piece in patched_html(page)]
    assert len(pieces) > len(visits)
    assert wrongly_patched(tab, [*pieces, "", *sorted(pieces)]) == []


@pytest.mark.parametrize(
    ("html", "refused"),
    [
        ("<p><img src=x></p>", "img"),
        ("<script>1</script>", "script"),
        ("<p onclick=1>x</p>", "onclick"),
        ("<p style='background:url(x)'>x</p>", "background:url"),
    ],
)
def test_what_could_run_or_fetch_is_refused(html, refused, tab):
    with pytest.raises(Error, match=f'does not allow "{refused}'):
        wrongly_patched(tab, ["<p>x</p>", html])


def test_an_edit_changes_the_numbers_and_keeps_the_nodes(tab, site):
    visit(tab, f"{site}/counts")
    formula = tab.locator(".formula", has_text="Precision").first
    formula.evaluate("formula => formula.seenBefore = true")
    box(tab, "counts-tp").fill("15")
    expect(formula).to_contain_text("= 0.75")
    assert formula.evaluate("formula => formula.seenBefore")
