import json
import math
import re
import shutil
import subprocess
from decimal import Decimal

import pytest

import metrics
from metrics import practice
from metrics.render import to_html, to_json, to_markdown
from metrics.render.formulas import chain
from metrics.render.latex import latex_body, latex_document
from metrics.render.notation import TEXT
from tests.contract.explanations import ALL, ORDINARY, WITH_HOSTILE_TEXT
from tests.programs import skip_unless_ci

# Decimals, because a printed product such as 2e-308 × 2e-308 underflows as a float.
FUNCTIONS = {
    "D": Decimal,
    "exp": Decimal.exp,
    "ln": Decimal.ln,
    "sqrt": Decimal.sqrt,
    "C": lambda n, k: Decimal(math.comb(int(n), int(k))),
    "inf": Decimal("inf"),
}


def evaluate(printed):
    """Python's own reading of printed arithmetic; None where it still holds symbols."""
    source = re.sub(r"(?<=\d),(?=\d)", "", printed)
    for sign, python in {"×": "*", "−": "-", "^": "**", "√": "sqrt", "∞": "inf"}.items():
        source = source.replace(sign, python)
    if re.search(r"[^\d\s.,()+*/-]", re.sub(r"exp|ln|sqrt|max|min|inf|C\(|\de", "", source)):
        return None
    return float(eval(re.sub(r"[\d.]+(e-?\d+)?", r"D('\g<0>')", source), FUNCTIONS.copy()))


@pytest.mark.parametrize("e", ORDINARY, ids=lambda e: e.metric)
def test_printed_arithmetic_gives_the_printed_result(e):
    steps = [step for stage in e.stages for step in stage.formulas if step.defined]
    assert steps
    for step in steps:
        numeric = [(link[0], evaluate(link[2:])) for link in chain(step, TEXT)[1:]]
        numeric = [(sign, value) for sign, value in numeric if value is not None]
        assert numeric
        for sign, value in numeric:
            tolerance = 1e-12 if sign == "=" else 6e-3
            assert value == pytest.approx(float(step), rel=tolerance, abs=0), chain(step, TEXT)


@pytest.mark.parametrize("e", ORDINARY, ids=lambda e: e.metric)
def test_every_headline_result_is_among_the_steps_shown(e):
    shown = {step for stage in e.stages for step in stage.formulas}
    assert {e[key] for key in e.headline} <= shown


@pytest.mark.parametrize("e", ALL, ids=lambda e: e.metric)
def test_inputs_and_settings_give_the_same_explanation_again(e):
    again = getattr(metrics, e.metric)(**e.inputs, **e.settings)
    assert repr(again.results) == repr(e.results)
    assert again.signature == e.signature


def test_json_has_values_fractions_and_reasons():
    document = json.loads(to_json(metrics.counts(tp=0, fp=0, fn=10, tn=990)))
    assert document["results"]["accuracy"] == {"value": 0.99, "exact": "99/100"}
    assert document["results"]["precision"]["value"] is None
    assert document["results"]["precision"]["reason"] == "no case was predicted positive"
    assert {"signature", "steps", "notes"} <= document.keys()


@pytest.mark.parametrize("e", WITH_HOSTILE_TEXT, ids=lambda e: e.metric)
def test_text_stays_text_in_html(e):
    for html in to_html(e), e._repr_html_():
        assert "<img" not in html
        assert "&lt;img" in html


@pytest.mark.parametrize("e", WITH_HOSTILE_TEXT, ids=lambda e: e.metric)
def test_text_stays_text_in_markdown(e):
    markdown = to_markdown(e)
    prose, formulas = (
        re.sub(r"(?s)\$\$\n.*?\n\$\$", "", markdown),
        re.findall(r"\$\$\n(.*)", markdown),
    )
    assert "&#60;img" in prose
    assert not re.search(r"[<$`\[*]", prose)
    assert not re.search(r"img|input", "".join(formulas))


@pytest.mark.integration
def test_latex_compiles_whatever_was_typed(tmp_path):
    if not shutil.which("pdflatex"):
        skip_unless_ci("the LaTeX tests need pdflatex (sudo apt install texlive-latex-base)")
    sheets = [practice.sheet(topic, key=key) for topic in practice.TOPICS for key in (False, True)]
    source = latex_document((e.title, latex_body(e)) for e in [*ALL, *sheets])
    assert r"\input" not in source
    (tmp_path / "all.tex").write_text(source, encoding="utf-8")
    command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "all.tex"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, errors="replace")
    assert done.returncode == 0, done.stdout[-1500:]
