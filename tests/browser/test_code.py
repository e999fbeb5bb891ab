"""The code that a visitor copies or downloads, run beside their files."""

import pytest
import sacrebleu
from nltk.translate.bleu_score import sentence_bleu
from playwright.sync_api import expect

from tests.browser.steps import answer, box, click, settle, upload, visit
from tests.snippets import as_file, translations

EXPANDER = "Export"


def code(tab):
    return tab.get_by_test_id("stCode").last


def test_the_code_for_400_uploaded_lines_prints_the_number_on_the_page(tab, site, run_code):
    ours, theirs, _ = translations(400)
    files = {"output.txt": as_file(ours), "<b>gold.txt": as_file(theirs)}
    visit(tab, f"{site}/corpus")
    for place, (name, data) in enumerate(files.items()):
        upload(tab, data, name, place)
        settle(tab)
    click(tab, EXPANDER)
    expect(tab.get_by_text("“output.txt” and “<b>gold.txt”")).to_be_visible()
    [printed] = run_code(code(tab).locator("code").text_content(), files)
    expect(answer(tab)).to_contain_text(f"{printed:.4f}")


def test_the_code_follows_the_library_that_a_cause_names(tab, site, run_code):
    candidate, reference = "The dog sat, and slept.", "the dog lay and slept."
    theirs = sentence_bleu([reference.split()], candidate.split())
    visit(tab, f"{site}/bleu?candidate={candidate}&reference={reference}")
    click(tab, EXPANDER)
    expect(code(tab)).to_contain_text("from sacrebleu")
    click(tab, "I got a different number")
    box(tab, "bleu-why").fill(repr(theirs))
    box(tab, "bleu-why").press("Enter")
    expect(code(tab)).to_contain_text("from nltk")
    assert run_code(code(tab).locator("code").text_content()) == pytest.approx([theirs], abs=0)


def test_the_code_for_a_long_paste_can_be_downloaded(tab, site, run_code):
    ours, theirs, _ = translations(400)
    visit(tab, f"{site}/corpus?preset=sacrebleu-corpus")
    for key, lines in ("candidates", ours), ("references", theirs):
        box(tab, f"corpus-{key}").fill("\n".join(lines))
        box(tab, f"corpus-{key}").blur()
        settle(tab)
    click(tab, EXPANDER)
    with tab.expect_download() as download:
        tab.get_by_role("button", name="Download the code").click()
    printed = run_code(download.value.path().read_text(encoding="utf-8"))
    assert printed == pytest.approx([sacrebleu.corpus_bleu(ours, [theirs]).score])
