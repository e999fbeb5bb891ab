"""Small runs of our own, in the shapes that the harnesses write."""

import io
import json

from metrics.reading.runs.inspect_logs import zipfile

# Options, log-probabilities and the right index. By hand: acc is 1, 0, 1, 0. Divided by length
# the second becomes right (−12/12 against −4/2), and the third wrong (−3/1 against −8/4).
QUESTIONS = [
    (["red", "blue"], [-1.0, -9.0], 0),
    (["no", "a long reply"], [-4.0, -12.0], 1),
    (["x", "wxyz"], [-3.0, -8.0], 0),
    (["up", "on", "in"], [-2.0, -2.0, -5.0], 1),
]
ACC, ACC_NORM = [1.0, 0.0, 1.0, 0.0], [1.0, 1.0, 0.0, 0.0]
# Output, the right number, and what the strict and the flexible filter take.
WRITTEN = [
    ("2 + 2 = 4\n#### 4", "4", "4", "4"),
    ("So it costs $1,250.", "1250", "[invalid]", "$1,250."),
    ("#### 7 (of 9)", "7", "7", "9"),
    ("It is 18.00", "18", "[invalid]", "18.00"),
    ("Half is 6", "6", "[invalid]", "6"),
]
STRICT, FLEXIBLE = [1.0, 0.0, 1.0, 0.0, 0.0], [1.0, 1.0, 0.0, 0.0, 1.0]


def lines(records):
    return "".join(json.dumps(record) + "\n" for record in records).encode()


def choice_sample(number, options, logprobs, target, **fields):
    responses = [[str(logprob), "False"] for logprob in logprobs]
    requests = [{"arg_0": "Pick one:", "arg_1": f" {option}"} for option in options]
    return {
        "doc_id": number,
        "doc": {},
        "target": str(target),
        "arguments": {f"gen_args_{n}": request for n, request in enumerate(requests)},
        "resps": [[response] for response in responses],
        "filtered_resps": responses,
        "filter": "none",
        "metrics": [name for name in fields if name.startswith("acc")],
        "doc_hash": f"{options}",
        **fields,
    }


def choice_samples():
    return [
        choice_sample(n, *question, acc=ACC[n], acc_norm=ACC_NORM[n])
        for n, question in enumerate(QUESTIONS)
    ]


def gsm8k_samples():
    filters = {"strict-match": STRICT, "flexible-extract": FLEXIBLE}
    return [
        {
            "doc_id": n,
            "doc": {"question": "How many?", "answer": f"Count them.\n#### {target}"},
            "target": f"Count them.\n#### {target}",
            "arguments": {"gen_args_0": {"arg_0": "How many?", "arg_1": {"until": []}}},
            "resps": [[output]],
            "filtered_resps": [taken[which]],
            "filter": filter,
            "metrics": ["exact_match"],
            "doc_hash": str(n),
            "exact_match": verdicts[n],
        }
        for which, (filter, verdicts) in enumerate(filters.items())
        for n, (output, target, *taken) in enumerate(WRITTEN)
    ]


def inspect_sample(id, value, epoch=1, output="Yes", **fields):
    return {
        "id": id,
        "epoch": epoch,
        "target": "Yes",
        "output": {"choices": [{"message": {"content": output}}]},
        "scores": {"match": {"value": value, "answer": "Yes"}},
        **fields,
    }


def inspect_log(samples, accuracy=None, **fields):
    scores = [{"name": "match", "metrics": {"accuracy": {"value": accuracy}}}] if accuracy else []
    log = {"version": 2, "status": "success", "eval": {"task": "quiz", "config": {}}}
    return {**log, "results": {"scores": scores}, "samples": samples, **fields}


def archive(members, method=zipfile.ZIP_ZSTANDARD):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method) as file:
        for name, content in members.items():
            file.writestr(name, content if isinstance(content, bytes) else json.dumps(content))
    return packed.getvalue()


def inspect_archive(log, method=zipfile.ZIP_ZSTANDARD):
    samples = {f"samples/{x['id']}_epoch_{x['epoch']}.json": x for x in reversed(log["samples"])}
    header = {key: value for key, value in log.items() if key != "samples"}
    return archive({**samples, "header.json": header}, method)


# Items 1, 2 and 3 earn 1/2, 1 and 1/4.
TWO_EPOCHS = inspect_log(
    [
        inspect_sample(1, "I", output="No"),
        inspect_sample(2, "C"),
        inspect_sample(3, "P"),
        inspect_sample(1, "C", epoch=2),
        inspect_sample(2, True, epoch=2),
        inspect_sample(3, "N", epoch=2, output=""),
    ],
    accuracy=7 / 12,
)
