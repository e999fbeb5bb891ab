"""Log-probabilities from OpenAI-style servers, vLLM, llama.cpp and Ollama, as JSON or printed."""

import re
from typing import Any

from ..checks import InputError
from .json_text import json_documents, refusing_deep_nesting, without_comments
from .literals import CLASS, objects_in
from .pasted import Entry, Pasted, check_tokens, server_entry
from .ranked_tokens import by_token_id
from .sizes import collector_paused

_EVENT = re.compile(r"response\.|Response\w+Event")
# A bare list of {"token", "logprob"} may come from anywhere and use any base. These keys show that
# a server wrote it, so the logarithms are natural.
_SERVER_KEY = re.compile(
    r"""\b(\w*logprobs|bytes|decoded_token|completion_probabilities)(['"]\s*:|=)|Logprob\("""
)
_PRINTED = re.compile(
    r"""\A\s*+(\w+ *= *)?(\[\s*+(None,\s*+)?)?\{\s*+'|Logprobs?\(|[(, ]\w*logprobs="""
)


def _listed(items: object, ids: object = None) -> tuple[list[Entry], bool]:
    """Return the entries of a list of tokens, and whether their numbers are log-probabilities.

    Each item's `top_logprobs` are alternatives, not tokens of the text, and are ignored.
    """
    check_tokens(len(items) if isinstance(items, list) else 0)
    if isinstance(items, list) and (entries := by_token_id(items, ids)):
        return entries, True
    if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
        raise InputError("The log-probabilities in this JSON are not a list of tokens.")
    key = "prob" if items and "logprob" not in items[0] else "logprob"
    for number, item in enumerate(items, 1):
        if key not in item:
            raise InputError(f"Token {number} of the JSON has no “logprob” or “prob”.")
    entries = [server_entry(x.get("token", ""), x.get("bytes"), x[key]) for x in items]
    return entries, key == "logprob"


def _within(node: object) -> tuple[list[Entry], bool]:
    """Return the entries of one choice or response, and whether they are log-probabilities."""
    if not isinstance(node, dict):
        return _listed(node or [])
    if "token_logprobs" in node:
        tokens, numbers = node.get("tokens"), node["token_logprobs"]
        if not (
            isinstance(tokens, list) and isinstance(numbers, list) and len(tokens) == len(numbers)
        ):
            raise InputError("“tokens” and “token_logprobs” must be lists of the same length.")
        check_tokens(len(tokens))
        return [
            server_entry(token, None, n) for token, n in zip(tokens, numbers, strict=True)
        ], True
    if "logprob" in node or "prob" in node:
        return _listed([node])
    if isinstance(node.get("logprobs"), list):
        return _listed(node["logprobs"], node.get("token_ids"))
    if node and all(map(str.isdecimal, node)):
        return _listed([node])
    for key in "completion_probabilities", "logprobs", "content":
        if isinstance(node.get(key), list | dict):
            return _within(node[key])
    return [], True


def _objects(value: object) -> list[dict[str, Any]]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def _answers(document: object) -> list[object] | None:
    """Return a completion's choices or a Responses API output's parts, or None for other JSON."""
    if not isinstance(document, dict):
        return None
    if "delta" in document and "index" in document:
        return [document]
    for key in "choices", "outputs":
        if isinstance(document.get(key), list):
            return list(document[key])
    if isinstance(document.get("response"), dict):
        return _answers(document["response"])
    if isinstance(document.get("output"), list):
        items = _objects(document["output"])
        return [part for item in items for part in _objects(item.get("content")) or [item]]
    return None


def _prompt(node: object) -> list[Entry]:
    """Return the entries of the prompt's tokens, unless the response's own tokens include them.

    With echo, `token_logprobs` starts with the prompt, which must not count twice.
    """
    if not isinstance(node, dict) or not node.get("prompt_logprobs"):
        return []
    own = _within(node)[0]
    if own and own[0].number is None:
        return []
    return _listed(node["prompt_logprobs"], node.get("prompt_token_ids"))[0]


def _type_of(event: dict[str, Any]) -> str:
    return str(event.get("type") or event.get(CLASS))


def _without_repeats(documents: list[object]) -> list[object]:
    """Return the documents to read, so that no token of a stream is counted twice.

    The last events of a Responses API stream repeat the tokens of its deltas.
    """
    events = [x for x in _objects(documents) if _EVENT.match(_type_of(x))]
    deltas = [x for x in events if "delta" in _type_of(x).lower() and x.get("logprobs")]
    return [*(deltas or events[-1:] or documents)]


def _check_records(count: int) -> None:
    """Refuse a stream with too many events, assuming that at least half of them hold a token."""
    check_tokens(count // 2)


@collector_paused()
@refusing_deep_nesting()
def read_response(text: str) -> Pasted | None:
    """Read the tokens in a server's response. Return None if it is neither JSON nor a printout."""
    text = without_comments(text) if text.lstrip().startswith(("# ", "//")) else text
    _check_records(text.count("\ndata:"))
    # Looking for a line end is many times quicker than looking for the start of a line.
    text, events = re.subn(r"\n(data: ?(\[DONE\])?|event: .*)", "\n", f"\n{text}")
    text = text[1:]
    if re.match(r'\s*+(\[\s*+(null,\s*+)?)?\{\s*+["}]', text):
        documents = json_documents(text, _check_records)
    elif _PRINTED.search(text[:100_000]):
        _check_records(text.count("Logprob(token=") - text.count("TopLogprob("))
        documents = list(objects_in(text))
    else:
        return None
    texts: dict[object, list[Entry]] = {}
    kinds, source = set(), "a reply with a number for each token"
    count = 0
    for number, document in enumerate(_without_repeats(documents)):
        answers = _answers(document)
        # The lines of a stream are one text for each choice; whole responses are a text each.
        is_chunk = any("delta" in answer for answer in _objects(answers))
        response = number if answers and not events and not is_chunk else None
        for node in [document, *(answers or [])]:
            if prompt := _prompt(node):
                if (key := (response, repr(prompt))) not in texts:
                    check_tokens(count := count + len(prompt))
                texts[key] = prompt
                kinds.add(True)
        for place, node in enumerate([document] if answers is None else answers):
            entries, are_logs = _within(node)
            index = node.get("index", place) if answers and isinstance(node, dict) else place
            if entries:
                check_tokens(count := count + len(entries))
                texts.setdefault((response, str(index)), []).extend(entries)
                kinds.add(are_logs)
        if answers:
            source = "an OpenAI-style response"
    if len(kinds) != 1:
        raise InputError(
            "This holds no log-probabilities in a shape that we know: OpenAI’s, vLLM’s, "
            "llama.cpp’s or Ollama’s. Ask the server for logprobs, or paste the numbers as a list."
        )
    return Pasted(
        list(texts.values()), source, kinds.pop(), "e" if _SERVER_KEY.search(text) else None
    )
