import json
import os
import subprocess
import sys

import pytest

import metrics
from metrics.language_models.explain import shaded
from metrics.models import hub
from tests.support import ROOT, real_weights, recorded

pytestmark = pytest.mark.model


@pytest.mark.parametrize("case", recorded("language_models"), ids=lambda case: case["model"][-8:])
def test_agrees_with_transformers(case):
    real_weights(case["model"])
    for field, start_token in ("with_start_token", True), ("without_start_token", False):
        if not (case[field] or {}).get("logprobs"):
            with pytest.raises(metrics.InputError, match="first token"):
                metrics.model_perplexity(case["text"], model=case["model"], start_token=False)
            continue
        e = metrics.model_perplexity(case["text"], model=case["model"], start_token=start_token)
        assert [token.piece.hex() for token in e.detail.texts[0]] == case["piece_bytes_hex"]
        assert [-t.nats for t in e.detail.scored] == pytest.approx(
            case[field]["logprobs"], abs=1e-3
        )
        assert float(e["perplexity"]) == pytest.approx(case[field]["perplexity"], rel=1e-3)


def test_ranks_top_five_and_whole_characters():
    real_weights("distilbert/distilgpt2")
    e = metrics.model_perplexity("猫 United States of America", model="distilbert/distilgpt2")
    last = e.detail.scored[-1]
    assert (last.rank, last.likeliest[0], len(last.likeliest)) == (
        1,
        (b" America", pytest.approx(last.chance)),
        5,
    )
    assert shaded(e.detail).texts[0][0][::2] == ("猫", 3)
    bits = sum(token.nats for token in e.detail.scored) / 0.6931471805599453
    assert float(e["bits_per_byte"]) == pytest.approx(bits / 28)


def test_a_typed_special_token_is_text_and_a_dropped_byte_is_refused():
    real_weights()
    assert len(metrics.model_perplexity("<|endoftext|>").detail.scored) > 3
    with pytest.raises(metrics.InputError, match=r"drops or changes.*character 2 \(U\+0004\)"):
        metrics.model_perplexity("a\x04b")


def run(code, **environment):
    command = [sys.executable, "-c", f"import metrics\n{code}"]
    return subprocess.run(
        command, cwd=ROOT, env=os.environ | environment, capture_output=True, text=True
    )


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize("model", hub.language_models())
def test_a_thousand_tokens_fit_in_a_gigabyte(model):
    real_weights(model)
    done = run(
        f"import streamlit; e = metrics.model_perplexity(' cat' * 1000, model={model!r})\n"
        "print(len(e.detail.scored), "
        "open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
    )
    tokens, kilobytes = map(int, done.stdout.split())
    assert tokens == 1000
    assert kilobytes < 950_000


@pytest.mark.parametrize(
    ("environment", "cause"),
    [
        ({"HF_HUB_OFFLINE": "1"}, "offline mode is on"),
        ({hub.DOWNLOADS_VARIABLE: "off"}, "turned off"),
    ],
)
def test_without_a_download_the_message_is_clear(environment, cause, tmp_path):
    done = run("metrics.model_perplexity('a')", HF_HUB_CACHE=str(tmp_path), **environment)
    assert cause in done.stderr.splitlines()[-1]


def test_only_the_host_can_name_a_folder(monkeypatch):
    folder = real_weights()
    for name in str(folder), "local":
        with pytest.raises(metrics.InputError, match=r"model .*one of"):
            metrics.model_perplexity("a", model=name)
    monkeypatch.setenv(hub.FOLDER_VARIABLE, str(folder))
    e = metrics.model_perplexity("the cat sat on the mat", model="local")
    assert float(e["perplexity"]) == pytest.approx(50.63, abs=0.01)


@pytest.fixture
def own_copy(tmp_path, monkeypatch):
    """The default model as the host's own, in a folder of links."""
    for file in real_weights().iterdir():
        (tmp_path / file.name).symlink_to(file)
    monkeypatch.setenv(hub.FOLDER_VARIABLE, str(tmp_path))
    return tmp_path


def test_a_configuration_as_transformers_5_saves_it(own_copy):
    config = json.loads((own_copy / "config.json").read_text())
    config["rope_parameters"] = {"rope_theta": config.pop("rope_theta"), "rope_type": "default"}
    del config["rope_scaling"]
    (own_copy / "config.json").unlink()
    (own_copy / "config.json").write_text(json.dumps(config))
    e = metrics.model_perplexity("the cat sat on the mat", model="local")
    assert float(e["perplexity"]) == pytest.approx(50.63, abs=0.01)


def test_a_pass_that_was_stopped_resumes_and_gives_the_same_number(own_copy):
    def stop_halfway(share):
        if share > 0.5:
            raise TimeoutError

    text, shares = "the cat sat on the mat", []
    with pytest.raises(TimeoutError):
        metrics.model_perplexity(text, model="local", progress=stop_halfway)
    e = metrics.model_perplexity(text, model="local", progress=shares.append)
    assert 0.5 < shares[1] < shares[-1] < 1
    assert float(e["perplexity"]) == pytest.approx(50.63, abs=0.01)


def test_why_leaves_a_second_long_pass_until_it_is_asked_for():
    real_weights("distilbert/distilgpt2")
    e = metrics.model_perplexity(" cat" * 1000, model="distilbert/distilgpt2")
    assert metrics.why("1234.5", e).untried
