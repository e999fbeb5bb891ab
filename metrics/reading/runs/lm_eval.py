"""The samples that lm-evaluation-harness writes with --log_samples, from version 0.4.2 on."""

import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import chain, islice
from operator import itemgetter
from typing import IO, Any

from ... import limits
from ...checks import InputError
from ...core.values import joined
from ..records import items_in
from .asked import asked_in, ending, last_question
from .rows import MALFORMED, Choices, Credit, Greedy, Log, Row, Work, Written, brief, subject_in

KIND = "lm-evaluation-harness samples"
Sample = dict[str, Any]

_NOT_METRICS = {"doc_id", "doc", "target", "arguments", "resps", "filtered_resps", "filter"}
_NOT_METRICS |= {"metrics", "doc_hash", "prompt_hash", "target_hash"}
# The harness's own word for an output in which its pattern found nothing.
_NO_ANSWER = ["[invalid]"]
# A run with --predict_only has no verdicts, and logs this in their place.
_NO_METRIC = "bypass"
_SAMPLE = 200
_END = 2**16
_NUMBER = float | int
_CONTEXT_AND_CONTINUATION = itemgetter("arg_0", "arg_1")


def is_sample(record: object) -> bool:
    return isinstance(record, dict) and "doc_id" in record and "filtered_resps" in record


def is_summary(document: dict[str, Any]) -> bool:
    has_scores = isinstance(document.get("results"), dict)
    return has_scores and bool(document.keys() & {"configs", "versions", "n-shot", "config"})


def check_length(stream: IO[bytes]) -> None:
    """Refuse a file with too many items, before any of them is scored.

    Scoring would reach the limit only at the last item. Filters repeat the items, so the line count
    alone proves nothing, but the items are numbered from 0 and the last id shows how many there
    are.
    """
    place = stream.tell()
    stream.seek(max(0, stream.seek(0, io.SEEK_END) - _END))
    last_ids = re.findall(rb'\n\{"doc_id": ?(\d{1,18})', stream.read())
    if any(int(doc_id) >= limits.ROWS for doc_id in last_ids):
        stream.seek(0)
        lines = sum(block.count(b"\n") for block in iter(partial(stream.read, 2**20), b""))
        if lines > limits.ROWS:
            raise InputError(f"The run has more than the limit of {limits.ROWS:,} items.")
    stream.seek(place)


def _requests(sample: Sample) -> list[Any]:
    """Return a sample's requests as (context, continuation) pairs.

    Before version 0.4.3 they were logged as lists, and since then as a dict.
    """
    arguments = sample.get("arguments") or []
    if isinstance(arguments, dict):
        return list(map(_CONTEXT_AND_CONTINUATION, arguments.values()))
    return list(arguments)


def _golds(target: str, options: list[str], as_text: bool) -> list[int]:
    """Return the indexes of the right options.

    The target is an index, an option's text or a list of indexes, and is always logged as text.
    """
    if target.isdecimal() and not as_text:
        return [int(target)]
    if target in options:
        return [options.index(target)]
    listed = target[1:-1].replace(",", " ").split() if target.startswith("[") else []
    return [int(index) for index in listed] if all(map(str.isdecimal, listed)) else []


def _choices(sample: Sample, responses: list[Any], as_text: bool) -> Choices | None:
    requests = _requests(sample)
    if len(requests) != len(responses):
        return None
    if "acc_mutual_info" in sample:
        # The second half asks for each option again, without the question.
        requests, responses = requests[: len(requests) // 2], responses[: len(requests) // 2]
    logprobs = [float(response[0]) for response in responses]
    (question, first), (other_question, second) = requests[0], requests[1]
    if first == second and question != other_question:
        # As in Winogrande: the options are the contexts, and the data numbers them from 1.
        answer = str(sample["doc"].get("answer"))
        options, question = [context for context, _ in requests], f"Which leads to “{first}”?"
        golds = [int(answer) - 1] if answer.isdecimal() else []
    else:
        options = [continuation.removeprefix(" ") for _, continuation in requests]
        golds = _golds(str(sample.get("target")), options, as_text)
    return Choices(options, logprobs, golds, str(question)) if golds else None


def _question(sample: Sample) -> str:
    if question := asked_in(sample.get("doc")):
        return question
    try:
        return last_question(ending(_requests(sample)[0][0]))
    except MALFORMED:
        return ""


def _work(sample: Sample, as_text: bool) -> Work:
    """Return what the model did on a sample, from which its verdict can be recomputed, or None."""
    responses, target = sample["filtered_resps"], sample.get("target")
    raw = sample["resps"][0][0] if sample.get("resps") else None
    if isinstance(raw, str):
        targets = target if isinstance(target, list) else items_in(str(target))
        if target in (None, ""):
            return None
        return Written(raw, [str(one) for one in targets], _question(sample))
    if not responses or not isinstance(responses[0], list) or len(responses[0]) != 2:
        return None
    if len(responses) > 1:
        return _choices(sample, responses, as_text)
    question = "".join(str(context) for context, _ in _requests(sample))
    return Greedy(str(target), str(responses[0][1]) == "True", question)


def _golds_are_texts(samples: list[Sample]) -> bool:
    """Return whether the task's targets are the texts of options, and not their indexes.

    Among options that are numbers, the target "2" may be either. A task keeps to one of the two, so
    the reading that reproduces more of its logged verdicts is taken.
    """

    def agreements(as_text: bool) -> int:
        count = 0
        for sample in samples:
            with suppress(*MALFORMED):
                if isinstance(work := _work(sample, as_text), Choices):
                    likeliest = work.logprobs.index(max(work.logprobs))
                    count += (likeliest in work.golds) == sample.get("acc")
        return count

    return agreements(as_text=True) > agreements(as_text=False)


def _verdicts(sample: Sample, unusable: dict[str, None]) -> dict[str, Credit]:
    verdicts: dict[str, Credit] = {}
    for name in sample.get("metrics") or [name for name in sample if name not in _NOT_METRICS]:
        value = sample.get(name)
        if name == _NO_METRIC:
            continue
        if isinstance(value, _NUMBER):
            has_answer = value or sample["filtered_resps"] != _NO_ANSWER
            verdicts[name] = value if has_answer else None
        else:
            unusable[str(name)] = None
    return verdicts


def _rows(samples: Iterator[Any], notes: list[str]) -> Iterator[Row]:
    start = list(islice(samples, _SAMPLE))
    as_text = _golds_are_texts(start)
    seen: Counter[object] = Counter()
    unusable: dict[str, None] = {}
    for number, sample in enumerate(chain(start, samples), 1):
        try:
            doc_id, subject = str(sample["doc_id"]), subject_in(sample.get("doc"))
            fingerprint = hash(sample.get("doc_hash"))
            if not (filter := sample.get("filter")):
                # Before version 0.4.7 the filters have no names, and only repeat the items.
                seen[doc_id, subject, fingerprint] += 1
                filter = seen[doc_id, subject, fingerprint]
            verdicts, work = _verdicts(sample, unusable), _work(sample, as_text)
        except MALFORMED:
            raise InputError(
                f"Row {number:,} is not a sample as lm-evaluation-harness writes one. "
                "Bring its samples_….jsonl file unchanged."
            ) from None
        if unusable and not verdicts and number == 1:
            raise InputError(
                f"This task is scored by {joined(list(unusable))}, which is not a mean of right "
                "and wrong items. For BLEU or ROUGE use /corpus; for a perplexity, /perplexity."
            )
        target = brief(sample.get("target"))
        question = fingerprint if sample.get("doc_hash") else str(sample.get("doc") or "")[:300]
        yield Row(doc_id, verdicts, work, str(filter), subject, fingerprint, target, question)
    if unusable:
        notes.append(f"Left out {joined(list(unusable))} wherever its value is not one number.")


def read_samples(first: Sample, rest: Iterable[Any]) -> Log:
    """Return the samples as a Log.

    The file does not name its task, but GSM8K is recognised by the "####" in its worked solutions.
    """
    doc, notes = first.get("doc"), list[str]()
    is_gsm8k = isinstance(doc, dict) and "\n#### " in str(doc.get("answer"))
    return Log(KIND, _rows(chain([first], rest), notes), notes, "gsm8k" if is_gsm8k else "")
