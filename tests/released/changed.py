"""The wrong defaults of the release. CHANGELOG.md describes each of them."""

# A recorded call, command or link, and the same after its upgrade step, which restores its results.
UPGRADES = [
    (r"^(mean_ranking\((?!.*complete).*)\)$", r"\1, complete=False)"),
    (
        r"^(aspects\((?!.*method).*)\)$",
        r"\1, aspect_references=[0.65, 0.75, 0.85], sentiment_references=[0.7, 0.8, 0.9])",
    ),
    (
        r"^(aspects (?!.*--method).*)",
        r"\1 --aspect-references '0.65 0.75 0.85' --sentiment-references '0.7 0.8 0.9'",
    ),
    (r"^(wer\('hello world', 'hello\\nworld')\)$", r"\1, any_whitespace=False)"),
    # No one rule fits this run, so the page asks for one.
    (r"^(benchmark\?table=(?!.*preset=).*%2418\.00.*)", r"\1&preset=gsm8k-flexible"),
]
# The start of a call, command or link, and those of its results that a sounder method now gives.
REMEASURED = [
    ("paired|difference|corpus_difference", "low|high"),
    ("difference .* -r .*--metric wer", "p_value"),
    ("leaderboard", r"(low|high)_\d+|lead_(low|high)"),
    ("compare", r"leads_\d"),
    # Some of the sample's candidates are shorter than this order.
    (r"corpus\?.*max_order=7", "mean_bleu"),
]
# Second names for an explanation's attributes, and the names that remain.
RENAMED = {"reading": "summary", "steps": "stages"}
