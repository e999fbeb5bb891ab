"""An edit leaves the rows of a benchmark's chart in their order."""

from playwright.sync_api import expect

from tests.browser.steps import box, visit


def expect_rows(tab, *names):
    """Expect the first chart to have these labels on its y axis, from the top down."""
    chart = tab.locator(".st-key-main-charts svg.marks").first
    labels = [chart.locator(".role-axis-label text", has_text=name) for name in names]
    for label in labels:
        expect(label).to_be_visible()
    tops = [label.bounding_box()["y"] for label in labels]
    assert tops == sorted(tops)


def test_an_edited_option_keeps_its_place_and_is_shown_in_full(tab, site):
    visit(tab, f"{site}/choices")
    box(tab, "choices-choices-0").fill("It is frozen")
    expect_rows(tab, "A. It is frozen", "B. It is less dense than liquid water", "C. ", "D. ")


def test_a_benchmark_that_is_left_out_keeps_its_place(tab, site):
    visit(tab, f"{site}/leaderboards?tool=average")
    tab.locator(".st-key-leaderboards-benchmarks").get_by_text("OCRBench").click()
    expect_rows(tab, "MMBench", "MathVista", "OCRBench ÷ 10 (left out)", "AI2D", "MM-Vet")


def test_the_intervals_follow_a_new_ranking(tab, site):
    visit(tab, f"{site}/leaderboards?lesson=too-close-to-call")
    tab.locator(".st-key-leaderboards-benchmarks").get_by_text("OCRBench").click()
    expect_rows(tab, "Owl − Fox", "Fox − Hare")
