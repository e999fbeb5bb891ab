import pytest
from playwright.sync_api import expect

from metrics.models import hub
from tests.browser.steps import answer, box, choose, visit
from tests.hub import stand_in
from tests.server import serve
from tests.support import real_weights


@pytest.mark.model
def test_the_download_waits_for_a_click_that_states_its_size(tab, tmp_path):
    with (
        stand_in(real_weights(), tmp_path) as source,
        serve(environment=source.environment) as server,
    ):
        visit(tab, f"{server.url}/perplexity?source=model")
        assert source.asked == []
        source.may_send.clear()
        tab.get_by_role("button", name="Download SmolLM2-135M (271 MB)").click()
        expect(tab.get_by_text("Downloading 271 MB")).to_be_visible()
        source.may_send.set()
        expect(answer(tab)).to_contain_text("50.63", timeout=90_000)


def test_with_downloads_off_the_other_sources_work(tab, tmp_path):
    with serve(
        environment={hub.DOWNLOADS_VARIABLE: "off", "HF_HUB_CACHE": str(tmp_path)}
    ) as server:
        visit(tab, f"{server.url}/perplexity?source=model")
        expect(tab.get_by_role("alert")).to_contain_text("turned downloads off")
        tab.get_by_text("One word").click()
        choose(tab, "perplexity-came", "floor")
        expect(answer(tab)).to_contain_text("3.3333")


@pytest.mark.model
def test_a_long_text_waits_for_a_click_and_freezes_nobody(tab, site):
    real_weights()
    other = tab.context.new_page()
    visit(other, f"{site}/counts")
    tab.goto(f"{site}/perplexity?source=model&text={'+dog' * 1000}")
    tab.get_by_role("button", name="Work it out").click()
    expect(tab.get_by_text("The model is reading")).to_be_visible()
    box(other, "counts-tp").fill("15")
    expect(answer(other)).to_contain_text("15 are actually")
    expect(tab.get_by_text("The model is reading")).to_be_visible()
    expect(answer(tab)).to_contain_text("Bits per byte", timeout=180_000)
