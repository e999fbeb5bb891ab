"""Log-probabilities as the OpenAI SDK and vLLM print them: Python, of which nothing is run."""

import ast
import re
import warnings
from itertools import islice

from .. import limits
from ..checks import InputError
from .pasted import Entry, Pasted, check_tokens, server_entry

_STRING = r"""'(?:[^'\\]|\\.){0,999}'|"(?:[^"\\]|\\.){0,999}\""""
# Alternatives are TopLogprob or LogprobTopLogprob, which the word boundary leaves out.
_SDK_START = re.compile(r"\b(?:ChatCompletionToken)?Logprob\((?!\s*logprob=)")
_SDK_TOKEN = re.compile(
    rf"{_SDK_START.pattern}token=({_STRING}),\s*(?:bytes=(None|\[[\d,\s]*\]),\s*)?logprob=([^,)]+)"
)
# vLLM has a dict for each position. The token that came is first, and alternatives follow.
_VLLM_START = re.compile(r"\{\s*\d+:\s*Logprob\(")
_VLLM_TOKEN = re.compile(
    rf"{_VLLM_START.pattern}logprob=([^,)]+),\s*rank=\w+,\s*decoded_token=({_STRING}|None)\)"
)
_DAMAGED = "The printed response is cut off or damaged. Print it again, whole or as JSON."


def _token(literal: str) -> str:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.literal_eval(literal) or ""
    except (SyntaxError, ValueError):
        raise InputError(_DAMAGED) from None


def _check_tokens(start: re.Pattern[str], text: str) -> None:
    check_tokens(sum(1 for _ in islice(start.finditer(text), limits.ALL_TOKENS + 1)))


def _sdk_tokens(text: str) -> list[Entry]:
    found = _SDK_TOKEN.findall(text)
    if len(found) != len(_SDK_START.findall(text)):
        raise InputError(_DAMAGED)
    return [server_entry(_token(t), codes.strip("[]").split(","), n) for t, codes, n in found]


def _sdk_texts(text: str) -> list[list[Entry]]:
    events = re.split(r"(?=\bResponse\w+Event\()", text) if "Event(" in text else []
    # A stream's later events repeat the tokens that its deltas brought.
    if deltas := [event for event in events if event.startswith("ResponseTextDeltaEvent(")]:
        _check_tokens(_SDK_START, text := "".join(deltas))
        return [_sdk_tokens(text)]
    _check_tokens(_SDK_START, text)
    texts: dict[object, list[Entry]] = {}
    for number, choice in enumerate(re.split(r"\b(?:Choice|ResponseOutputText)\(", text)):
        index = re.search(r"\bindex=(\d+)", choice) if choice.startswith("delta=") else None
        texts.setdefault(index[1] if index else number, []).extend(_sdk_tokens(choice))
    return list(texts.values())


def _vllm_texts(text: str) -> list[list[Entry]]:
    """Each list is a text. That of a prompt starts with None, for the token that has no context."""
    _check_tokens(_VLLM_START, text)
    if len(_VLLM_TOKEN.findall(text)) != len(_VLLM_START.findall(text)):
        raise InputError(_DAMAGED)
    texts = []
    for part in re.split(rf"\[(?=\s*(?:None,\s*)?{_VLLM_START.pattern})", text):
        first = [Entry(b"", None)] if part.lstrip().startswith("None") else []
        texts.append(
            first + [server_entry(_token(t), None, n) for n, t in _VLLM_TOKEN.findall(part)]
        )
    return texts


def read_printed(text: str) -> Pasted | None:
    """None if the text is no print of a kind that we know."""
    if "Logprob(" not in text:
        return None
    if _VLLM_START.search(text):
        texts, source = _vllm_texts(text), "vLLM’s print"
    elif _SDK_START.search(text):
        texts, source = _sdk_texts(text), "the OpenAI SDK’s print"
    else:
        return None
    return Pasted(list(filter(None, texts)), source, are_logs=True, base="e")
