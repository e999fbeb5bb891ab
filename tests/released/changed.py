"""The wrong defaults of the release. CHANGELOG.md describes each of them."""

# A recorded call or command, and the same after its upgrade step, which gives the recorded results.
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
]
# The start of a call, command or link, and those of its results that a sounder method now gives.
REMEASURED = []
