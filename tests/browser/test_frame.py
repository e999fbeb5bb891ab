"""What keeps a rerun cheap must not show: expanders that fill when opened, and the kept bundle."""

from playwright.sync_api import expect

from tests.browser.steps import answer, box, menu, settle, visit


def test_an_expander_opens_by_keyboard_keeps_the_focus_and_closes_again(tab, site):
    visit(tab, f"{site}/bleu")
    tab.locator("summary", has_text="When it misleads").press("Enter")
    warning = tab.get_by_text("words, not meaning")
    expect(warning).to_be_visible()
    expect(tab.locator(".st-key-bleu-expander-misleads summary")).to_be_focused()
    tab.keyboard.press("Enter")
    expect(warning).to_be_hidden()
    box(tab, "bleu-candidate").fill("the night train")
    expect(answer(tab).locator(".reading")).to_contain_text("3 words")
    menu(tab, "Text", "ROUGE")
    expect(tab.locator("h1")).to_have_text("ROUGE")
    tab.go_back()
    expect(answer(tab).locator(".reading")).to_contain_text("3 words")
    settle(tab)
    expect(warning).to_be_hidden()


def test_expanders_clicked_before_the_server_answers_all_open(tab, site):
    visit(tab, f"{site}/bleu")
    both = tab.locator(":is(.st-key-bleu-expander-misleads, .st-key-bleu-expander-export) summary")
    both.evaluate_all("all => all.forEach((summary) => summary.click())")
    expect(tab.get_by_text("words, not meaning")).to_be_visible()
    expect(tab.get_by_role("button", name="HTML handout")).to_be_visible()


def test_a_page_is_not_shown_before_its_styles(tab, site):
    held = []
    tab.route("**/bundle.js*", lambda route: held.append(route))
    with tab.expect_request("**/bundle.js*"):
        tab.goto(f"{site}/counts")
    expect(answer(tab)).to_be_attached()
    expect(answer(tab)).to_be_hidden()
    held[0].continue_()
    expect(answer(tab)).to_be_visible()
    expect(box(tab, "revision")).to_be_hidden()


def test_the_bundle_is_found_under_a_base_path(tab, site):
    response = tab.request.get(f"{site}/course/metrics/bundle.js")
    assert "explainerReady" in response.text()


def test_a_lessons_answer_stays_open_through_an_edit(tab, site):
    visit(tab, f"{site}/counts")
    tab.locator(".lesson summary").click()
    box(tab, "counts-fn").fill("1")
    expect(tab.get_by_text("Before your changes:")).to_be_visible()


def test_on_a_phone_the_menu_closes_when_a_page_is_chosen(tab, site):
    tab.set_viewport_size({"width": 390, "height": 844})
    visit(tab, f"{site}/counts")
    tab.get_by_test_id("stExpandSidebarButton").click()
    tab.get_by_role("link", name="ROUGE (summaries)").click()
    expect(tab.locator("h1")).to_have_text("ROUGE")
    expect(tab.get_by_role("link", name="chrF (characters)")).not_to_be_in_viewport()


def test_on_a_phone_a_task_leads_to_its_input(tab, site):
    tab.set_viewport_size({"width": 390, "height": 844})
    visit(tab, f"{site}/counts")
    expect(box(tab, "counts-fn")).not_to_be_in_viewport()
    tab.get_by_role("button", name="Go to the input").click()
    expect(box(tab, "counts-fn")).to_be_in_viewport()


def test_homes_table_of_metrics_leads_to_their_pages(tab, site):
    visit(tab, site)
    expect(tab.get_by_role("link", name="A higher threshold")).to_be_hidden()
    tab.locator(".guide").get_by_role("link", name="error rate").click()
    expect(tab.locator("h1")).to_have_text("Word error rate")
