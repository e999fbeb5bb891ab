import re

import metrics


def test_a_shared_first_place_is_no_disagreement():
    # The reversed text has every word, so it ties on ROUGE-1. Nothing can beat the exact copy.
    e = metrics.compare(["a b c d", "d c b a", "x y"], "a b c d")
    assert re.findall(r"\b[A-C]\b", e.summary) == ["A"]
    assert re.search("joint|tie", e.summary)
    assert "disagree" not in e.summary


def test_metrics_with_different_winners_disagree():
    # The reversed text wins on single words, 1 against 3/4, and has none of the pairs.
    e = metrics.compare(["a b c x", "d c b a"], "a b c d")
    assert "disagree" in e.summary
    assert "candidate B is best by ROUGE-1" in e.summary


def test_a_tile_of_a_comparison_tells_wins_from_ties():
    def details(*candidates):
        return [tile.detail for tile in metrics.compare(candidates, "a b c d").outline.tiles]

    assert details("a b c d", "w x y z") == ["of the 10 metrics in step 3"] * 2
    assert details("a b c d", "a b c d") == ["of 10 metrics: 0 won, 10 tied"] * 2


def test_the_summary_explains_ties_only_if_there_is_one():
    assert "Tied candidates" in metrics.compare(["a b c d", "a b c d"], "a b c d").summary
    assert "Tied candidates" not in metrics.compare(["a b c d", "w x y z"], "a b c d").summary


def test_the_steps_give_each_candidates_scores_and_a_line_on_each_metric():
    first, _, last = metrics.compare(["a b c x", "d c b a"], "a b c d").outline.stages
    assert "ROUGE-1 is 0.7500" in first.says
    [table] = last.evidence
    assert [row[-1] for row in table.rows] == [*["BLEU"] * 2, *["ROUGE"] * 7, "chrF"]


def test_of_five_candidates_only_those_that_lead_have_a_tile():
    # The exact copies lead every metric, and the others none.
    e = metrics.compare(["a", "a b c d", "b", "c", "a b c d"], "a b c d")
    assert [tile.title[:11] for tile in e.outline.tiles] == ["Candidate B", "Candidate E"]


def test_a_preference_that_only_chrf_has_is_in_the_count():
    # Each has two of the reference's words in the same places, and only “painted” is near “paints”.
    e = metrics.compare(["she painted doors", "she washed doors"], "she paints doors")
    assert "prefers candidate A" in e.summary
    assert e["leads_1"].value == e["leads_2"].value + 1
    assert ["1 won" in tile.detail for tile in e.outline.tiles] == [True, False]
