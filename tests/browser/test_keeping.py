"""A page has one input, and only the visitor changes it."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.steps import answer, box, click, menu, open_expanders, settle, upload, visit
from tests.server import serve
from ui.course import lessons_of

# The address, a file, what only that file's answer says, and the page's other input tab.
UPLOADS = {
    "thresholds": (
        "thresholds?source=own",
        b"label,score\nyes,0.9\nno,0.8\nyes,0.7\nno,0.2\nno,0.1\nno,0.1\nyes,0.3",
        "We read 7 rows",
        ("Simulation", "Your scores"),
    ),
    "classes": (
        "classes?source=labels",
        b"actual,predicted\nelk,elk\nelk,yak\nyak,yak\nyak,yak\ngnu,gnu\ngnu,elk\ngnu,gnu",
        "5 of 7",
        ("Edit a matrix", "Labels"),
    ),
    "aspects": (
        "aspects?source=paste",
        b"text,gold,predicted\none,food+,food+\ntwo,wine-,\nthree,bill-,bill-",
        "2 of the 3",
        ("Edit the table", "Paste or upload"),
    ),
    "corpus": (
        "corpus?source=table",
        b"candidate,reference\none two,one two\nred green blue,red green pink\nsix,six",
        "We read 3 rows",
        ("Separate lists", "One table"),
    ),
}


def uploaded(tab, site, page):
    address, content, said, _ = UPLOADS[page]
    visit(tab, f"{site}/{address}")
    upload(tab, content, "mine.csv")
    expect(answer(tab)).to_contain_text(said)
    settle(tab, quick=True)
    return said


def test_an_upload_is_there_after_opening_its_counts(tab, site):
    said = uploaded(tab, site, "thresholds")
    click(tab, "Open this confusion matrix")
    expect(box(tab, "counts-tp")).to_have_value("2")
    tab.go_back()
    expect(answer(tab)).to_contain_text(said)
    tab.go_forward()
    expect(box(tab, "counts-tn")).to_have_value("3")


@pytest.mark.parametrize("page", UPLOADS)
def test_an_upload_outlasts_another_tab_an_example_and_another_page(page, tab, site):
    said = uploaded(tab, site, page)
    for label in UPLOADS[page][3]:
        click(tab, label)
        if page != "thresholds":
            expect(answer(tab)).to_contain_text(said)
    expect(answer(tab)).to_contain_text(said)

    example = next(iter(lessons_of(page).values())).title
    for come_back in tab.go_back, lambda: click(tab, "Undo: back to my input"):
        click(tab, example)
        expect(answer(tab)).not_to_contain_text(said)
        come_back()
        expect(answer(tab)).to_contain_text(said)

    menu(tab, "Text", "ROUGE")
    expect(box(tab, "rouge-candidate")).to_be_visible()
    tab.go_back()
    expect(answer(tab)).to_contain_text(said)
    expect(tab.locator(".file")).to_contain_text("mine.csv")


def test_your_scores_are_yours_after_an_example(tab, site):
    said = uploaded(tab, site, "thresholds")
    click(tab, "Rare positives")
    click(tab, "Your scores")
    expect(answer(tab)).to_contain_text(said)
    click(tab, "Remove file")
    expect(box(tab, "thresholds-table")).to_have_value("")
    expect(tab.locator(".answer")).to_have_count(0)


def test_a_link_in_the_table_of_benchmarks_does_not_end_the_visit(tab, site):
    said = uploaded(tab, site, "thresholds")
    menu(tab, "Benchmarks", "Leaderboards")
    for name, address in ("SQuAD", r"/leaderboards\?.*tool=exact_match"), ("POPE", r"/counts\?"):
        tab.locator(".more-benchmarks").evaluate("more => more.open = true")
        tab.locator(".benchmarks li", has_text=name).get_by_role("link").click()
        expect(answer(tab)).to_be_visible()
        expect(tab).to_have_url(re.compile(address))
        tab.go_back()
    expect(tab.locator(".benchmarks").first).to_be_visible()
    tab.go_back()
    expect(answer(tab)).to_contain_text(said)


@pytest.mark.parametrize("page", UPLOADS)
def test_after_a_reload_the_file_is_asked_for_and_nothing_is_scored(page, tab, site):
    said = uploaded(tab, site, page)
    tab.reload()
    expect(tab.get_by_role("alert")).to_contain_text(re.compile("mine.csv.*Upload it again"))
    expect(tab.locator(".answer")).to_have_count(0)
    upload(tab, UPLOADS[page][1], "mine.csv")
    expect(answer(tab)).to_contain_text(said)


def test_a_file_dropped_for_memory_is_asked_for_and_never_anothers_shown(tab):
    with serve(environment={"METRIC_EXPLAINER_MEMORY_MB": "0"}) as server:
        uploaded(tab, server.url, "thresholds")
        other = tab.context.new_page()
        visit(other, f"{server.url}/thresholds?source=own")
        upload(other, b"label,score\nyes,0.9\nno,0.2", "mine.csv")
        expect(answer(other)).to_contain_text("We read 2 rows")
        box(tab, "thresholds-at").fill("0.4")
        expect(tab.get_by_role("alert")).to_contain_text(re.compile("memory.*mine.csv"))
        expect(tab.locator(".answer")).to_have_count(0)


def test_an_address_gives_no_way_into_anothers_upload(tab, site):
    uploaded(tab, site, "thresholds")
    mark = tab.evaluate("`${history.state.visit}.${history.state.step}`")
    other = tab.context.new_page()
    visit(other, f"{tab.url}&_return={mark}~1")
    expect(other.get_by_role("alert")).to_contain_text("Upload it again")
    expect(other.locator(".answer")).to_have_count(0)


def test_a_paste_too_long_for_the_address_is_asked_for_after_a_reload(tab, site):
    visit(tab, f"{site}/thresholds?source=own")
    box(tab, "thresholds-table").fill("label,score\n" + f"yes,0.{'9' * 300}\nno,0.2\n" * 200)
    expect(answer(tab)).to_contain_text("We read 400 rows")
    tab.wait_for_url("**too_long=table*")
    tab.reload()
    expect(tab.get_by_role("alert")).to_contain_text("Paste again")
    expect(tab.locator(".answer")).to_have_count(0)


def test_a_pasted_matrix_can_be_edited_and_named(tab, site):
    visit(tab, f"{site}/classes?source=matrix")
    box(tab, "classes-matrix").fill("5 1 0 0\n0 6 1 0\n0 0 7 1\n1 0 0 8")
    click(tab, "Edit a matrix")
    expect(box(tab, "classes-labels")).to_have_value("0, 1, 2, 3")
    box(tab, "classes-labels").fill("a, b, c, d")
    expect(box(tab, "classes-class")).to_have_value("a")
    expect(answer(tab)).to_contain_text("26 of 30")


def test_a_table_too_large_for_the_grid_says_so_and_is_scored(tab, site):
    visit(tab, f"{site}/aspects?source=paste")
    upload(tab, b"gold,predicted\n" + b"food+,food+\n" * 201)
    expect(answer(tab)).to_contain_text("201 of the 201")
    click(tab, "Edit the table")
    expect(tab.get_by_text(re.compile(r"too few\D*201"))).to_be_visible()
    expect(answer(tab)).to_contain_text("201 of the 201")


def test_names_outlast_a_bare_paste_and_transpose_does_not(tab, site):
    visit(tab, f"{site}/counts")
    click(tab, "Paste a matrix")
    box(tab, "counts-positive").fill("fraud")
    box(tab, "counts-negative").fill("honest")
    box(tab, "counts-matrix").fill("[[1 2]\n [3 4]]")
    expect(answer(tab).locator(".reading")).to_contain_text(re.compile(r"\b6\b\D*fraud"))
    expect(box(tab, "counts-negative")).to_have_value("honest")
    click(tab, "Transpose")
    expect(box(tab, "counts-fp")).to_have_value("3")
    box(tab, "counts-matrix").fill("[[5 6]\n [7 8]]")
    expect(box(tab, "counts-fp")).to_have_value("6")


def test_scores_on_another_scale_do_not_keep_the_threshold(tab, site):
    visit(tab, f"{site}/thresholds?source=own")
    upload(tab, b"label,score\nyes,850\nno,600\nyes,700\nno,300")
    expect(tab.get_by_role("button", name="700, the median score")).to_be_visible()
    box(tab, "thresholds-at").fill("300")
    expect(answer(tab).locator(".tile.precision small")).to_have_text("2/4")
    upload(tab, b"label,score\nyes,0.9\nno,0.6\nyes,0.7\nno,0.3\nno,0.1")
    expect(answer(tab).locator(".tile.precision small")).to_have_text("2/3")
    expect(box(tab, "thresholds-at")).to_have_attribute("placeholder", "0.5")


def test_the_newest_texts_follow_through_the_menu(tab, site):
    visit(tab, f"{site}/rouge")
    defaults = [box(tab, f"rouge-{name}").input_value() for name in ("candidate", "reference")]
    menu(tab, "Text", "BLEU")
    box(tab, "bleu-candidate").fill("an older text")
    box(tab, "bleu-reference").fill("an older reference")
    menu(tab, "Text", "ROUGE")
    expect(box(tab, "rouge-reference")).to_have_value("an older reference")
    box(tab, "rouge-candidate").fill(defaults[0])
    box(tab, "rouge-reference").fill(defaults[1])
    for title, page in ("BLEU", "bleu"), ("Compare", "compare"):
        menu(tab, "Text", title)
        expect(box(tab, f"{page}-candidate")).to_have_value(defaults[0])
        expect(box(tab, f"{page}-reference")).to_have_value(defaults[1])


def test_clear_can_be_undone(tab, site):
    said = uploaded(tab, site, "aspects")
    click(tab, "Edit the table")
    click(tab, "Clear, and paste your own")
    expect(box(tab, "aspects-table")).to_have_value("")
    click(tab, "Undo")
    expect(answer(tab)).to_contain_text(said)


def test_any_reference_can_be_removed_and_an_empty_one_is_left_out(tab, site):
    visit(tab, f"{site}/bleu?max_order=1&candidate=a+b&reference=a+x&reference2=y+z&reference3=a+b")
    click(tab, "Remove reference 2")
    expect(box(tab, "bleu-reference2")).to_have_value("a b")
    expect(box(tab, "bleu-reference3")).to_have_count(0)
    box(tab, "bleu-reference2").fill("")
    expect(answer(tab)).to_contain_text("1 of 2")


def test_any_candidate_can_be_removed(tab, site):
    visit(tab, f"{site}/compare?candidate=one&candidate2=two&candidate3=three")
    click(tab, "Remove candidate A")
    expect(box(tab, "compare-candidate")).to_have_value("two")
    expect(box(tab, "compare-candidate2")).to_have_value("three")


def test_a_file_keeps_the_label_of_its_slot(tab, site):
    visit(tab, f"{site}/corpus")
    upload(tab, b"one\ntwo", "theirs.txt", which=1)
    expect(tab.locator(".file")).to_contain_text(re.compile("Reference 1.*theirs.txt"))


def test_a_file_on_its_way_outlives_the_redrawing_for_another(tab, site):
    visit(tab, f"{site}/corpus?source=table")
    upload(tab, b"candidate,reference\n" + b"a,b\n" * 201)
    expect(answer(tab)).to_contain_text("We read 201 rows")
    click(tab, "Separate lists")
    notice = tab.get_by_text("too large to show")
    expect(notice).to_be_visible()
    held = []
    tab.route("**/upload_file/**", lambda route: held.append(route))
    for which, name in enumerate(["ours.txt", "theirs.txt"]):
        with tab.expect_request("**/upload_file/**"):
            upload(tab, b"one\ntwo\nthree", name, which)
    settle(tab, quick=True)
    first, second = held
    first.continue_()
    expect(notice).to_have_count(0)
    second.continue_()
    expect(tab.locator(".file")).to_contain_text(["ours.txt", "theirs.txt"])
    expect(answer(tab)).to_contain_text("3 segments")


def test_an_empty_segment_opens_as_an_explanation(tab, site):
    visit(tab, f"{site}/corpus?candidates=%0Ac+d&references=a+b%0Ac+d")
    for title in "BLEU", "ROUGE":
        settle(tab)
        open_expanders(tab)
        click(tab, f"Segment 1 in {title}")
        expect(tab.locator("h1")).to_contain_text(title)
        expect(answer(tab)).to_be_visible()
        expect(tab.get_by_role("alert")).to_have_count(0)
        tab.go_back()
