"""Finding the question and options of a benchmark item, to show to a user who opens that item."""

import re
from collections.abc import Mapping
from string import ascii_uppercase

from ..records import items_in

_LONGEST = 2_000
_PASSAGES = "passage", "body"
_QUESTIONS = "question", "problem", "query", "input", "prompt"
_LETTERED = re.compile(r"(?:^|\n)([A-Z])\. ")
_CHAT_MARKS = re.compile(r"<\|[^|<>]{1,40}\|>(?:(?:user|assistant|system)\b)?")
# A paragraph that starts like this belongs to the question before it.
_AFTER_THE_QUESTION = re.compile(r"\(?[A-J][.):]|(Options|Choices|Answer)\b")


def _first_text(fields: Mapping[str, object], names: tuple[str, ...]) -> str:
    for name in names:
        if isinstance(text := fields.get(name), str) and text:
            return text
    return ""


def asked_in(fields: object) -> str:
    """Return the question and the lettered options that a data set's record holds, if any."""
    if not isinstance(fields, dict) or not (question := _first_text(fields, _QUESTIONS)):
        return ""
    if passage := _first_text(fields, _PASSAGES):
        question = f"{passage}\n{question}"
    options = fields.get("choices") or fields.get("options")
    if isinstance(options, dict):
        options = options.get("text")
    if isinstance(options, list):
        lettered = zip(ascii_uppercase, options, strict=False)
        question += "".join(f"\n{letter}. {option}" for letter, option in lettered if option != "")
    elif isinstance(options, str) and options:
        question += f"\n{options}"
    return ending(question)


def option_texts(cell: str) -> list[str]:
    """Return the options in a table's cell, which holds a list, or lines such as "A. a lamp"."""
    _, *parts = _LETTERED.split(cell)
    if not parts:
        listed = items_in(cell)
        return listed[: len(ascii_uppercase)] if listed[1:] else []
    texts = dict(zip(parts[::2], parts[1::2], strict=True))
    return [texts.get(letter, "") for letter in ascii_uppercase if letter <= max(texts)]


def ending(prompt: object) -> str:
    """Return the end of a prompt, cut to the length that is shown.

    A chat's prompt is a list of messages, of which the last is used.
    """
    while isinstance(prompt, list | dict) and prompt:
        if isinstance(prompt, list):
            prompt = prompt[-1]
        else:
            prompt = prompt.get("content") or prompt.get("prompt") or prompt.get("text")
    if not isinstance(prompt, str):
        return ""
    return prompt if len(prompt) <= _LONGEST else f"…{prompt[-_LONGEST:]}"


def last_question(prompt: str) -> str:
    """Return a prompt's last question, without the worked examples before it."""
    *earlier, question = without_chat_marks(ending(prompt)).split("\n\n")
    while earlier and _AFTER_THE_QUESTION.match(question.strip()):
        question = f"{earlier.pop()}\n{question}"
    return question.strip()


def without_chat_marks(prompt: str) -> str:
    return _CHAT_MARKS.sub("", prompt).strip()
