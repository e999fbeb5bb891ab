"""What must hold for every metric. A new one is tested as soon as it is in the registry."""

import inspect
import json
import random
import re

import pytest

import metrics
from metrics.cli import main
from metrics.cli.running import command_of, flag
from metrics.core.explanation import spell
from metrics.registry import RECORDS
from metrics.render import FORMATS
from metrics.reproduce import reproduce
from tests.contract.examples import (
    WITHOUT_MODEL,
    each_of,
    each_option,
    every_metric,
    example,
    renamed,
    variations,
    with_hostile_text,
)
from tests.snippets import PEERS, promised


def values(e):
    return {key: result.float_or_none for key, result in e.results.items()}


def is_rating(metric):
    """Return whether the score is a rating, of which none is perfect and none impossible."""
    return metric.usual == [r"rating_\d+"]


def test_every_public_function_has_a_record_of_its_name():
    public = {name: getattr(metrics, name) for name in metrics.__all__ if name.islower()}
    others = {"why": metrics.why, "explain": metrics.explain}
    assert {name: metric.score for name, metric in RECORDS.items()} | others == public


@every_metric
def test_the_example_has_every_result_and_carries_the_records_name(metric):
    e = example(metric)
    assert e.metric == metric.name
    assert None not in values(e).values()
    assert metric.usual_results(e)


@each_of(WITHOUT_MODEL)
def test_results_stay_within_their_declared_range(metric):
    seen = {}
    for _, e in variations(metric):
        for key, value in values(e).items():
            if value is not None:
                assert metric.result(key).low <= value <= metric.result(key).high, (key, e.inputs)
                seen.setdefault(key, set()).add(value)
    # The bounds say little of a result that is never defined, or never moves.
    assert all(key in seen for key in example(metric).headline)
    moved = seen[metric.usual_results(example(metric))[-1]]
    # The verdict on one item has only two values to take.
    assert len(moved) > 3 or moved == {0, 1}


@each_of(m for m in WITHOUT_MODEL if not is_rating(m))
def test_a_perfect_answer_gets_the_best_score_and_the_example_does_not(metric):
    e = metric.score(**metric.source.perfect)
    ranges = {key: metric.result(key) for key in metric.usual_results(e)}
    best = {key: r.high if r.better == "higher" else r.low for key, r in ranges.items() if r.better}
    assert best
    assert {key: values(e)[key] for key in best} == pytest.approx(best)
    assert {key: values(example(metric))[key] for key in best} != pytest.approx(best)


@each_of(metric for metric in WITHOUT_MODEL if metric.source.rows)
def test_the_order_of_rows_changes_nothing(metric):
    for arguments, e in variations(metric):
        size = len(arguments[metric.source.rows[0]])
        order = random.Random(size).sample(range(size), size)
        shuffled = {name: [arguments[name][i] for i in order] for name in metric.source.rows}
        assert values(metric.score(**{**arguments, **shuffled})) == pytest.approx(values(e))


@each_of(WITHOUT_MODEL)
def test_renaming_words_and_labels_changes_nothing(metric):
    for arguments, e in variations(metric, 8):
        assert values(metric.score(**renamed(metric, arguments))) == pytest.approx(values(e))


@every_metric
def test_the_declared_defaults_are_the_functions_own(metric):
    defaults = {s.name: spell(s.default) for s in metric.settings if s.default is not None}
    assert example(metric, **defaults).signature == example(metric).signature


@every_metric
def test_every_setting_is_declared_and_signed(metric):
    assert example(metric).settings.keys() <= {setting.name for setting in metric.settings}
    options = list(each_option(metric))
    signatures = {(*option, example(metric, **option).signature) for option in options}
    assert len(signatures) == len(options)


@each_of(WITHOUT_MODEL)
def test_visitors_text_stays_text(metric):
    e = with_hostile_text(metric)
    assert "<img" not in FORMATS["html"].render(e) + FORMATS["markdown"].render(e)
    assert r"\input" not in FORMATS["latex"].render(e)


@each_of(RECORDS.values())
def test_the_command_has_a_flag_for_each_setting(metric, capsys):
    with pytest.raises(SystemExit):
        main([command_of(metric), "--help"])
    offered = set(re.findall(r"--[\w-]+", capsys.readouterr().out))
    assert {"--why", "--format", *(flag(setting.name) for setting in metric.settings)} <= offered


@each_of(m for m in WITHOUT_MODEL if all(given.kind == "text" for given in m.source.inputs))
def test_a_command_without_files_scores_like_the_function(metric, capsys):
    arguments = [command_of(metric), "--format=json"]
    for given in metric.source.inputs:
        value = metric.source.example.get(given.name, [])
        name = given.flags[-1] if given.flags else flag(given.name)
        arguments += [f"{name}={item}" for item in (value if isinstance(value, list) else [value])]
    assert main(arguments) == 0
    results = json.loads(capsys.readouterr().out)["results"]
    assert {key: result["value"] for key, result in results.items()} == values(example(metric))


@every_metric
def test_why_knows_a_right_number_from_an_impossible_one(metric):
    e = example(metric)
    key = metric.usual_results(e)[0]
    assert metrics.why(f"{float(e[key]):.6f}", e, result=key).kind == "right"
    assert (metrics.why("-1234.567", e, result=key).kind == "impossible") != is_rating(metric)


@each_of(WITHOUT_MODEL)
def test_the_code_prints_what_it_says_under_every_option(metric, run_code):
    inputs = [metric.source.perfect, *(arguments for arguments, _ in variations(metric, 2))]
    explanations = [metric.score(**arguments) for arguments in inputs]
    explanations += [example(metric, **option) for option in each_option(metric)]
    for e in explanations:
        found = reproduce(e)
        if found.library not in PEERS:
            assert run_code(found.code) == promised(found, e), found.code


@each_of(WITHOUT_MODEL)
def test_there_is_code_for_every_result(metric, run_code):
    e = example(metric)
    for key in e.results:
        found = reproduce(e, result=key)
        value = pytest.approx(found.scale * float(e[key]))
        assert value in run_code(found.code), found.code


@each_of(metric for metric in RECORDS.values() if metric.test_set)
def test_a_test_set_adds_up_its_segments(metric):
    pairs = [list(arguments.values()) for arguments, _ in variations(metric)]
    pooled = metric.test_set.score(*zip(*pairs, strict=True))
    assert "progress" in inspect.signature(metric.test_set.score).parameters
    key = metric.name if metric.name in example(metric).results else "f1"
    assert pooled.detail.each(metric.name) == [values(metric.score(*p))[key] for p in pairs]
    assert (
        pooled.detail.formula(pooled.detail.total)[metric.name].value == pooled[metric.name].value
    )
    twice = metric.test_set.score(*zip(*pairs * 2, strict=True))
    assert float(twice[metric.name]) == pytest.approx(float(pooled[metric.name]))


@each_of(metric for metric in RECORDS.values() if metric.criteria)
def test_candidates_are_compared_only_where_higher_is_better(metric):
    assert {metric.result(column.result).better for column in metric.criteria} == {"higher"}
