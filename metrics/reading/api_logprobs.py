"""Log-probabilities in the responses of OpenAI-style servers, llama.cpp and Ollama."""

import ast
import re
import warnings
from typing import NamedTuple

from ..checks import InputError
from .decoding import json_documents, refusing_deep_json


class Entry(NamedTuple):
    """A token and its number as written; None where the server reported none."""

    piece: bytes
    number: str | None


class Pasted(NamedTuple):
    """`are_logs` is None where only the signs of the numbers can tell."""

    texts: list[list[Entry]]
    source: str
    are_logs: bool | None = None


_STRING = r"""'(?:[^'\\]|\\.){0,999}'|"(?:[^"\\]|\\.){0,999}\""""
_PRINTED = re.compile(
    rf"ChatCompletionTokenLogprob\(token=({_STRING}),\s*(?:bytes=(None|\[[\d,\s]*\]),\s*)?logprob=([^,)]+)"
)


def _entry(token: object, codes: object, number: object) -> Entry:
    numbers = [str(code).strip() for code in codes] if isinstance(codes, list) else []
    whole = numbers and all(re.fullmatch("[0-9]{1,3}", n) and int(n) < 256 for n in numbers)
    piece = bytes(map(int, numbers)) if whole else str(token).encode(errors="replace")
    return Entry(piece, None if number is None else str(number))


def _printed(text: str) -> list[Entry]:
    """The SDK's print is Python, not JSON. Only its string literals are parsed; nothing is run."""
    entries: list[Entry] = []
    for token, codes, number in _PRINTED.findall(text):
        try:
            with warnings.catch_warnings(action="ignore"):
                token = ast.literal_eval(token)
        except (SyntaxError, ValueError):
            number = len(entries) + 1
            raise InputError(f"Token {number} of the printed response is damaged.") from None
        entries.append(_entry(token, codes.strip("[]").split(","), number))
    if len(entries) != text.count("ChatCompletionTokenLogprob("):
        raise InputError(
            "The printed response is cut off or damaged. Print model_dump_json() instead."
        )
    return entries


def _listed(items: object) -> tuple[list[Entry], bool]:
    """Each item's `top_logprobs` are alternatives, not tokens, and are left alone."""
    if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
        raise InputError("The log-probabilities in this JSON are not a list of tokens.")
    key = "prob" if items and "logprob" not in items[0] else "logprob"
    for number, item in enumerate(items, 1):
        if key not in item:
            raise InputError(f"Token {number} of the JSON has no “logprob” or “prob”.")
    return [_entry(x.get("token", ""), x.get("bytes"), x[key]) for x in items], key == "logprob"


def _within(node: object) -> tuple[list[Entry], bool]:
    """The tokens of one choice or response."""
    if not isinstance(node, dict):
        return _listed(node or [])
    if "token_logprobs" in node:
        tokens, numbers = node.get("tokens"), node["token_logprobs"]
        if not (
            isinstance(tokens, list) and isinstance(numbers, list) and len(tokens) == len(numbers)
        ):
            raise InputError("“tokens” and “token_logprobs” must be lists of the same length.")
        return [_entry(token, None, n) for token, n in zip(tokens, numbers, strict=True)], True
    if "logprob" in node or "prob" in node:
        return _listed([node])
    for key in "completion_probabilities", "logprobs", "content":
        if isinstance(node.get(key), list | dict):
            return _within(node[key])
    return [], True


@refusing_deep_json()
def read_response(text: str) -> Pasted | None:
    """None if the text is no response of a kind that we know."""
    if "ChatCompletionTokenLogprob(" in text:
        parts = [part for part in text.split("Choice(") if "ChatCompletionTokenLogprob(" in part]
        return Pasted(list(map(_printed, parts)), "the OpenAI SDK’s print", are_logs=True)
    text, events = re.subn(r"(?m)^data: (\[DONE\])?", "", text)
    if not re.match(r"\s*(\[\s*)?\{", text):
        return None
    texts: dict[object, list[Entry]] = {}
    kinds, source = set(), "JSON with a number for each token"
    for number, document in enumerate(json_documents(text)):
        fields = document if isinstance(document, dict) else {}
        choices = fields.get("choices")
        for i, node in enumerate(choices if isinstance(choices, list) else [document]):
            entries, are_logs = _within(node)
            # The lines of a stream are one text; whole responses are a text each.
            whole = choices and not events and not str(fields.get("object")).endswith("chunk")
            if entries:
                texts.setdefault((number, i) if whole else i, []).extend(entries)
                kinds.add(are_logs)
        if choices:
            source = "an OpenAI-style response"
    if len(kinds) != 1:
        raise InputError(
            "This JSON holds no log-probabilities in a shape that we know: OpenAI’s chat or "
            "completions, llama.cpp’s or Ollama’s. Paste the numbers as a list instead."
        )
    return Pasted(list(texts.values()), source, kinds.pop())
