"""What every chart must have, whichever metric it belongs to."""

import json
import re
from html import unescape

import pytest

import metrics
from metrics.core.evidence import Chart
from metrics.render.charts import spec_of, to_svg
from tests.contract.explanations import ALL


def charts_of(e):
    stages = [*e.outline.stages, *e.stages]
    pieces = [*e.outline.picture, *(piece for stage in stages for piece in stage.evidence)]
    return [piece for piece in pieces if isinstance(piece, Chart)]


@pytest.mark.parametrize("e", ALL, ids=lambda e: e.metric)
def test_a_chart_gets_plain_rows_for_every_dataset_that_it_names(e):
    for chart in charts_of(e):
        rows = json.loads(
            json.dumps({k: list(v) for k, v in chart.datasets.items()}, allow_nan=False)
        )
        named = re.findall(r'"data": \{"name": "(\w+)"', json.dumps(spec_of(chart)))
        assert named and set(named) <= rows.keys()


def test_every_design_has_ticks_gridlines_an_axis_title_and_tooltips():
    designs = {chart.design: chart for e in reversed(ALL) for chart in charts_of(e)}
    assert len(designs) > 10
    for design, chart in designs.items():
        svg = unescape(to_svg(chart))
        for part in "tick", "grid", "label", "title":
            assert f"role-axis-{part}" in svg, (design, part)
        assert '"tooltip"' in json.dumps(spec_of(chart)), design
        assert "NaN" not in svg, design


@pytest.mark.parametrize("label", ["a\x01b", "😀" * 40])
def test_any_character_in_a_label_can_be_exported(label):
    charts = charts_of(metrics.multiple_choice([label, "plain"], [-1, -2], gold=0))
    assert "plain" in to_svg(charts[0])
