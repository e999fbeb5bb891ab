"""Servers' replies. Each holds two tokens whose natural logs are −1 and −3: a perplexity of e²."""

import json
import math

import pytest

import metrics
from metrics.reading.logprobs import read_probabilities

TOKENS = [
    {"token": "Hi", "logprob": -1.0, "top_logprobs": [{"token": "Yo", "logprob": -7.0}]},
    {"token": " you", "logprob": -3.0, "top_logprobs": []},
]
PART = {"type": "output_text", "text": "Hi you", "logprobs": TOKENS}
RESPONSE = {"object": "response", "output": [{"type": "reasoning"}, {"content": [PART]}]}
EVENTS = [
    {"type": "response.created", "response": {"output": []}},
    *({"type": "response.output_text.delta", "logprobs": [token]} for token in TOKENS),
    {"type": "response.output_text.done", "logprobs": TOKENS},
    {"type": "response.completed", "response": RESPONSE},
]
PRINTED = [
    "Logprob(token='Hi', bytes=[72, 105], logprob=-1.0, "
    "top_logprobs=[LogprobTopLogprob(token='Yo', bytes=[89, 111], logprob=-7.0)])",
    "Logprob(token=' you', logprob=-3.0, top_logprobs=[])",
]
# The prompt's own token is first, although another has a better rank.
PROMPT = [
    None,
    {
        "9": {"logprob": -1.0, "rank": 2, "decoded_token": "Hi"},
        "4": {"logprob": -0.5, "rank": 1, "decoded_token": "Yo"},
    },
    {"7": {"logprob": -3.0, "rank": 1, "decoded_token": " you"}},
]
ECHOED = {"tokens": ["", "Hi", " you"], "token_logprobs": [None, -1.0, -3.0]}


def stream(events):
    return "".join(f"event: {x.get('type')}\ndata: {json.dumps(x)}\n\n" for x in events)


REPLIES = {
    "responses": json.dumps(RESPONSE),
    "responses as a printed dict": repr(RESPONSE),
    "responses streamed": stream(EVENTS),
    "responses' last event": json.dumps(EVENTS[-1]),
    "responses printed": f"Response(output=[ResponseOutputText(logprobs=[{', '.join(PRINTED)}])])",
    "responses printed as a stream": "\n".join(
        [
            *(f"ResponseTextDeltaEvent(logprobs=[{token}])" for token in PRINTED),
            f"ResponseTextDoneEvent(logprobs=[{', '.join(PRINTED)}])",
        ]
    ),
    "vllm's prompt alone": json.dumps(PROMPT),
    "vllm chat": json.dumps({"choices": [{"logprobs": None}], "prompt_logprobs": PROMPT}),
    "vllm completions": json.dumps({"choices": [{"prompt_logprobs": PROMPT}]}),
    "vllm echoed": json.dumps({"choices": [{"prompt_logprobs": PROMPT, "logprobs": ECHOED}]}),
    "vllm with sorted keys": json.dumps(PROMPT, sort_keys=True),
    "a printed completion": "INFO reply: Completion(id='c', choices=[CompletionChoice(index=0, "
    "logprobs=Logprobs(token_logprobs=[-1.0, -3.0], tokens=['Hi', ' you']))], usage=None)",
    "vllm printed": "[None, {9: Logprob(logprob=-1.0, rank=2, decoded_token='Hi'), "
    "4: Logprob(logprob=-0.5, rank=1, decoded_token='Yo')}, "
    "{7: Logprob(logprob=-3.0, rank=1, decoded_token=' you')}]",
}


@pytest.mark.parametrize("shape", REPLIES)
def test_a_reply_gives_its_own_tokens_in_natural_logs(shape):
    arguments, _ = read_probabilities(REPLIES[shape])
    assert [b"".join(text) for text in arguments["tokens"]] == [b"Hi you"]
    e = metrics.perplexity(**{"base": 2, **arguments})
    assert float(e["perplexity"]) == pytest.approx(math.e**2)


def test_a_prompt_and_its_reply_are_both_scored():
    reply = {"choices": [{"logprobs": {"content": TOKENS[:1]}}], "prompt_logprobs": PROMPT}
    arguments, _ = read_probabilities(json.dumps(reply))
    assert arguments["logprobs"] == [[None, "-1.0", "-3.0"], ["-1.0"]]


def test_streamed_choices_are_told_apart_by_their_index():
    order = [(0, 0), (1, 1), (1, 1), (0, 1)]
    chunks = [{"choices": [{"index": i, "logprobs": {"content": [TOKENS[t]]}}]} for i, t in order]
    printed = [f"Choice(delta=None, index={i}, logprobs=[{PRINTED[t]}])" for i, t in order]
    for paste in stream(chunks), "\n".join(printed):
        assert read_probabilities(paste)[0]["logprobs"] == [["-1.0", "-3.0"], ["-3.0", "-3.0"]]


@pytest.mark.parametrize("header", ["", '"token"\t"logprob"\n'])
def test_a_table_with_every_cell_quoted_leaves_the_base_open(header):
    arguments, _ = read_probabilities(header + '"say"\t"-1"\n" ""hi"\t"-3"\n')
    assert arguments == {"logprobs": [["-1", "-3"]], "tokens": [[b"say", b' "hi']]}


def test_a_print_that_was_cut_off_is_refused():
    with pytest.raises(metrics.InputError, match="cut off"):
        read_probabilities(REPLIES["vllm printed"][:-20])


@pytest.mark.parametrize("between", ["\n", " "])
def test_typed_sentence_markers_are_not_words(between):
    # Jurafsky and Martin's example: 2/3 × 2/3 × 1/2 × 1/2 over four bigrams.
    sentences = ["I am Sam", "Sam I am", "I do not like green eggs and ham"]
    train = between.join(f"<s> {sentence} </s>" for sentence in sentences)
    e = metrics.ngram_perplexity(train, "<s> I am Sam </s>")
    assert float(e["perplexity"]) == pytest.approx((1 / 9) ** -0.25)
    assert "that you typed" in e.notes[0]


@pytest.mark.parametrize(
    ("paste", "perplexity"),
    [
        ("tensor([0.25, 0.75], grad_fn=<NllLossBackward0>)", math.exp(0.5)),
        ("losses = [0.25, 0.75]", math.exp(0.5)),
        ("token,loss\na,0.25\nb,0.75", math.exp(0.5)),
        ("id\ttoken\tNLL\n7\ta\t1\n9\tb\t0", math.exp(0.5)),
        ("0    0.25\n1    0.75\nName: loss, dtype: float64", math.exp(0.5)),
        ("0   -0.25\n1   -0.75\ndtype: float64", math.exp(0.5)),
        ("token,surprisal_bits\na,1\nb,3", 4),
        ("token,log2_prob\na,-1\nb,-3", 4),
        ("loss\t0.5\nwin\t0.125", 4),
        ("val_loss=0.5", math.exp(0.5)),
        ("loss 0.5", math.exp(0.5)),
        ("tensor(0.5000, grad_fn=<NllLossBackward0>)", math.exp(0.5)),
        ("The mean loss is .5", math.exp(0.5)),
        ("nll: 3 bits", 8),
        ("step 0.5\nloss 0.125", 4),
        ("Validation loss: 2,5", math.exp(2.5)),
        ("loss: 0.5\naccuracy: 0.9", math.exp(0.5)),
        ('{\n  "epoch": 3.0,\n  "eval_loss": 0.5\n}', math.exp(0.5)),
        ("***** eval metrics *****\n  epoch = 3.0\n  eval_loss = 0.5", math.exp(0.5)),
        ("a\t-1\nb\t-3\nTotal\t-4", math.exp(2)),
        ("token,logprob\na,-1\nb,-3\nMean,-2", math.exp(2)),
        ("a\t-1\nb\t-3\nTotal\t-5", math.exp(3)),
        ("token,logprob\na,-1\nb,-3\nTotal,-5", math.exp(3)),
        ("# from the small model\n#\t-1\n##ing -3\n# done", math.exp(2)),
        ("\x1b[33m[-1, -3]\x1b[0m", math.exp(2)),
    ],
)
def test_a_name_says_what_kind_of_number_it_is(paste, perplexity):
    e = metrics.perplexity(**read_probabilities(paste)[0])
    assert float(e["perplexity"]) == pytest.approx(perplexity)


def test_of_several_losses_one_must_be_chosen():
    log = "{'loss': 1.5, 'epoch': 1.0}\n{'eval_loss': 2.0, 'epoch': 1.0}"
    with pytest.raises(metrics.Question, match="several losses") as asked:
        read_probabilities(log)
    assert [x.label for x in asked.value.options] == ["eval_loss: 2.0", "loss: 1.5"]
    assert read_probabilities(log, **asked.value.options[0].answer)[0]["logprobs"] == [["-2.0"]]


def test_sorted_keys_that_hide_the_token_need_its_id():
    reply = {"prompt_logprobs": PROMPT[:2]}
    with pytest.raises(metrics.InputError, match="were sorted"):
        read_probabilities(json.dumps(reply, sort_keys=True))
    with_ids = json.dumps({**reply, "prompt_token_ids": [1, 9]}, sort_keys=True)
    assert read_probabilities(with_ids)[0]["logprobs"] == [[None, "-1.0"]]
