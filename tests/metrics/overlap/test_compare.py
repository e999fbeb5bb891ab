import re

import metrics
from metrics.overlap.compare import outline


def test_a_shared_first_place_is_no_disagreement():
    # The reversed text has every word, so it ties on ROUGE-1. Nothing can beat the exact copy.
    e = metrics.compare(["a b c d", "d c b a", "x y"], "a b c d")
    assert re.findall(r"Candidate (.) has the highest", e.summary) == ["A"]
    assert "Candidates A and B tie for the highest score on ROUGE-1." in e.summary
    assert "disagree" not in e.summary


def test_metrics_with_different_winners_disagree():
    # The reversed text wins on single words, 1 against 3/4, and has none of the pairs.
    e = metrics.compare(["a b c x", "d c b a"], "a b c d")
    assert "disagree" in e.summary
    assert "Candidate B has the highest score on ROUGE-1" in e.summary


def tiles(candidates, references="a b c d", group="main"):
    drawn = outline(metrics.compare(candidates, references), group)
    return [(tile.title, tile.result.value) for tile in drawn.tiles]


def test_the_wins_and_ties_add_up_to_the_metrics_shown():
    assert tiles(["a b c d", "w x y z"]) == [("Candidate A", 4), ("Candidate B", 0)]
    assert tiles(["a b c d", "d c b a"]) == [("Candidate A", 3), ("Ties", 1), ("Candidate B", 0)]
    assert tiles(["a b c d", "a b c d"], group="rouge")[0] == ("Ties", 5)
    assert tiles(["w x y z", "z y x w"], group="bleu")[0] == ("Ties", 2)


def test_the_summary_explains_ties_only_if_there_is_one():
    assert "Tied candidates" in metrics.compare(["a b c d", "a b c d"], "a b c d").summary
    assert "Tied candidates" not in metrics.compare(["a b c d", "w x y z"], "a b c d").summary


def test_each_metric_shown_has_a_step_with_the_counts_behind_its_scores():
    drawn = metrics.compare(["a b c x", "d c b a"], "a b c d").outline
    tables = {stage.key: stage.evidence[0] for stage in drawn.stages[2:]}
    assert list(tables) == ["bleu4", "rouge1", "rougeL", "chrf"]
    assert tables["bleu4"].rows[0][:-1] == ("A", "3/4", "2/3", "1/2", "0/1", "1.0000")
    assert tables["rougeL"].rows[1] == ("B", "1/4", "1/4", ("0.2500", ""))
    assert "ROUGE-W" not in drawn.summary


def test_of_five_candidates_only_those_that_win_have_a_tile():
    # The exact copy wins every metric but ROUGE-1, on which the reversed text ties with it.
    assert tiles(["a", "a b c d", "b", "c", "d c b a"]) == [("Candidate B", 3), ("Ties", 1)]


def test_a_preference_that_only_chrf_has_is_in_the_count():
    # Each has two of the reference's words in the same places, and only “painted” is near “paints”.
    texts = ["she painted doors", "she washed doors"], "she paints doors"
    e = metrics.compare(*texts)
    assert "Candidate A has the highest score on chrF." in e.summary
    assert e["leads_1"].value == e["leads_2"].value + 1
    assert tiles(*texts) == [("Ties", 3), ("Candidate A", 1), ("Candidate B", 0)]
