"""Code that gives a test set's BLEU, or its mean ROUGE, in another library."""

from collections.abc import Iterator

from ...overlap.bleu.snippet import corpus_snippets
from ...overlap.snippet import segments_as_code
from ...working.explanation import Explanation
from ...working.files import Files
from ...working.recipe import Snippet
from .score import ROUGE_SETTINGS, VARIANTS

_IMPORTS = "from statistics import fmean\n\nfrom rouge_score.rouge_scorer import RougeScorer\n"


def snippets(e: Explanation[object], files: Files | None) -> Iterator[Snippet]:
    for snippet in corpus_snippets(e, files):
        yield snippet._replace(settings=[*snippet.settings, *ROUGE_SETTINGS])
    if e.settings["rouge_preset"] != "rouge-score":
        return
    names = [f"rouge{variant}" for variant in VARIANTS]
    code = f"""\
{segments_as_code(e, files, _IMPORTS)}
scorer = RougeScorer({names!r}, use_stemmer={e.settings["rouge_stem"]})
scores = [scorer.score_multi(row, text) for row, text in zip(references, candidates)]
for name in scorer.rouge_types:
    print(name, fmean(score[name].fmeasure for score in scores))
"""
    # Every other setting is BLEU's.
    yield Snippet("rouge_score", code, [f"mean_{name}" for name in names], e.settings.keys())
