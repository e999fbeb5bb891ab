"""Votes that are uploaded on Home open /arena, where a bad upload is refused by its row."""

from playwright.sync_api import expect

from tests.browser.steps import answer, upload, visit

VOTES = b"model_a,model_b,winner\n" + b"x,y,model_a\n" * 3 + b"y,x,model_a\n"


def test_uploaded_votes_are_rated_or_refused(tab, site):
    visit(tab, site)
    upload(tab, VOTES, "votes.csv")
    # Three wins in four make a gap of 400 log10(3) points.
    expect(tab.get_by_text("1,095.42").first).to_be_visible()
    expect(answer(tab)).to_contain_text("75%")
    upload(tab, VOTES + b"x,y,nobody\n", "bad.csv")
    expect(tab.get_by_text("Row 6: The winner is “nobody”").first).to_be_visible()
