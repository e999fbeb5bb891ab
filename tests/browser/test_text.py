import re

from playwright.sync_api import expect

from tests.browser.steps import answer, box, choose, click, upload, visit


def test_a_skip_bigram_lights_its_words_and_the_gap_can_be_set(tab, site):
    visit(tab, f"{site}/rouge?candidate=a+x+b&reference=a+b&variant=S4")
    picture = tab.locator(".highlights").first
    picture.get_by_text("a … b").first.hover()
    expect(picture.locator(".arc.lit")).to_have_count(2)
    expect(picture.locator(".arcs .word.lit")).to_have_text(["a", "b", "a", "b"])
    choose(tab, "rouge-variant-gap", "0")
    expect(answer(tab)).to_contain_text("share no skip-bigram")


def test_a_librarys_settings_apply_in_one_click(tab, site):
    visit(tab, f"{site}/bleu?lesson=many-bleus")
    tab.get_by_text("In other libraries").click()
    tab.get_by_role("button", name="Use its settings here").click()
    expect(answer(tab)).to_contain_text("48.89 out of 100")


def test_settings_stay_open_while_they_change(tab, site):
    visit(tab, f"{site}/bleu")
    tab.get_by_text("Settings", exact=True).click()
    choose(tab, "bleu-preset", "nltk")
    expect(box(tab, "bleu-tokenizer")).to_have_value(re.compile("^whitespace: ."))


def test_a_row_of_an_uploaded_corpus_opens_on_bleu(tab, site):
    visit(tab, f"{site}/corpus?source=table&max_order=2")
    upload(tab, b"candidate,reference\none two,one two\nred green blue,red green pink")
    expect(answer(tab)).to_contain_text("2 segments")
    click(tab, "Every segment, with its scores")
    tab.get_by_test_id("stDataFrame").click(position={"x": 16, "y": 88})
    tab.get_by_role("link", name="Segment 2 in BLEU").click()
    expect(box(tab, "bleu-candidate")).to_have_value("red green blue")
    expect(answer(tab)).to_contain_text("BLEU-2")
    tab.go_back()
    expect(answer(tab)).to_contain_text("2 segments")


def test_the_tick_stays_with_its_segment_when_an_edit_changes_the_order(tab, site):
    visit(tab, f"{site}/corpus?candidates=a+b%0Ac+d&references=a+b%0Ac+e&sort=-ROUGE-1")
    click(tab, "Every segment, with its scores")
    tab.get_by_test_id("stDataFrame").click(position={"x": 16, "y": 88})
    link, rows = tab.get_by_role("link", name="Segment 2 in BLEU"), tab.locator("canvas tbody tr")
    expect(link).to_be_visible()
    expect(rows.last).to_have_attribute("aria-selected", "true")
    box(tab, "corpus-candidates").fill("a x\nc e")
    expect(link).to_have_attribute("href", re.compile(r"candidate=c\+e"))
    expect(rows.first).to_have_attribute("aria-selected", "true")
    expect(rows.last).not_to_have_attribute("aria-selected", "true")


def test_each_candidate_has_a_labelled_bar_and_other_variants_are_one_click_away(tab, site):
    visit(tab, f"{site}/compare?candidate=a+b+c+x&candidate2=d+c+b+a&reference=a+b+c+d")
    chart = tab.locator(".st-key-main-charts svg.marks")
    # A has three of the four words, and B has all four but none of the bigrams.
    expect(chart).to_contain_text("A: 0.7500")
    expect(chart).to_contain_text("B: 1.0000 (best)")
    expect(tab.locator(".tiles").first).to_be_in_viewport(ratio=1)
    tab.get_by_role("radio", name="ROUGE variants").click()
    expect(chart).to_contain_text("ROUGE-SU4")
    expect(chart).to_contain_text("A: 0.6667 (best)")


def test_the_bars_of_a_comparison_keep_their_order_through_an_edit(tab, site):
    logged = []
    tab.on("console", lambda message: logged.append(message.text))
    visit(tab, f"{site}/compare?candidate=a+b+c+x&candidate2=d+c+b+a&reference=a+b+c+d")
    chart = tab.locator(".st-key-main-charts svg.marks")
    candidate = tab.get_by_role("textbox", name="Candidate A")
    candidate.fill("a b x x")
    candidate.blur()
    expect(chart).to_contain_text("A: 0.5000")

    def downwards(pattern):
        texts = chart.locator("text").filter(has_text=re.compile(pattern)).all()
        return [x.text_content() for x in sorted(texts, key=lambda x: x.bounding_box()["y"])]

    assert downwards("^(BLEU|ROUGE|chrF)") == ["BLEU-4", "ROUGE-1", "ROUGE-L", "chrF"]
    assert [text[0] for text in downwards("^[AB]: ")] == list("AB" * 4)
    assert not [line for line in logged if "conflicting sort" in line]


def test_the_lists_of_skip_bigrams_are_not_cut_off(tab, site):
    visit(tab, f"{site}/rouge?variant=SU*")
    overflows = "parts => parts.filter((part) => part.scrollHeight > part.clientHeight + 1).length"
    assert answer(tab).locator(".words, .pairs").evaluate_all(overflows) == 0
