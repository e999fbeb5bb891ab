"""Perplexity of a text under an n-gram model that is counted on the spot."""

from collections.abc import Sequence

from ... import checks, limits
from ...checks import InputError, Numeric
from ...text.matching import Gram
from ...text.tokenizers import Tokenizer
from ...working.explanation import Explanation
from ...working.progress import Progress, part
from .model import MARKER, PRESETS, NgramModel, NgramSurprises
from .outline import outline
from .story import tell_counts


def _sentences(lines: str | Sequence[str], name: str, tokenizer: Tokenizer) -> list[Gram]:
    listed = checks.text(lines, name).split("\n") if isinstance(lines, str) else lines
    texts = [checks.text(line, name) for line in checks.listed(listed, name, limits.TOKENS)]
    checks.at_most(sum(map(len, texts)), limits.CHARACTERS, name, "characters")
    pieces = [piece for text in texts for piece in MARKER.split(text)]
    sentences = [words for piece in pieces if (words := tokenizer.tokens(piece))]
    checks.at_most(sum(map(len, sentences)), limits.TOKENS, name, "tokens", "Shorten it.")
    if not sentences:
        raise InputError(f"{name} has no words.")
    return sentences


def ngram_perplexity(
    train: str | Sequence[str],
    text: str,
    *,
    order: Numeric = 2,
    k: Numeric = 0,
    preset: str = "textbook",
    progress: Progress | None = None,
) -> Explanation[NgramSurprises]:
    """Count the sentences of `train`, then score `text`, in which each line is a sentence."""
    rules = PRESETS[checks.option(preset, "preset", PRESETS)]
    n, added = checks.whole(order, "order", 1, 3), checks.number(k, "k", 0, 10**6)
    model = NgramModel(_sentences(train, "The training text", rules.tokenizer), n, rules)
    sentences = _sentences(text, "The text to score", rules.tokenizer)
    surprises = model.surprises(sentences, added, part(progress, 0, 2))
    return Explanation(
        metric="ngram_perplexity",
        title="Perplexity of an n-gram model",
        inputs={"train": train, "text": text},
        settings={"order": n, "k": added, "preset": preset},
        results=surprises.work_out(part(progress, 1, 2)),
        headline=surprises.headline,
        detail=surprises,
        tell=tell_counts,
        sketch=outline,
    )
