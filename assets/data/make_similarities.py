"""Write similarities.json, so that BERTScore's lessons need no model.

Run it from the project's root: python -m assets.data.make_similarities
"""

import json

from metrics.assets import ASSETS
from metrics.models import hub
from metrics.overlap.bertscore.similarity import SHIPPED, from_model

# The candidates of each reference, by the names on their buttons.
CANDIDATES = {
    "The doctor gave the patient two pills.": {
        "Paraphrase": "A physician handed the sick man a couple of tablets.",
        "Never": "The doctor never gave the patient two pills.",
        "Swapped roles": "The patient gave the doctor two pills.",
        "Wrong number": "The doctor gave the patient twenty pills.",
        "Unrelated": "Volcanoes erupt beneath northern glaciers.",
        "Too short": "Two pills.",
        "Shuffled": "pills the two gave doctor patient The.",
        "Identical": "The doctor gave the patient two pills.",
    },
    "the new drug is safe for young children": {
        "Opposite": "the new drug is not safe for young children",
        "Paraphrase": "kids can take this medicine without risk",
    },
}


def main() -> None:
    folder = hub.find(hub.ENCODER) or hub.download_with_notice(hub.ENCODER)
    lines = []
    for reference, candidates in CANDIDATES.items():
        for name, candidate in candidates.items():
            [found] = from_model(folder, {"The candidate": candidate, "The reference": reference})
            pair = {
                "name": name,
                "texts": [candidate, reference],
                "rows": found.candidate,
                "columns": found.reference,
                "layers": found.layers.astype(float).round(6).tolist(),
            }
            lines.append(json.dumps(pair, separators=(",", ":")))
    (ASSETS / SHIPPED).write_text("[\n" + ",\n".join(lines) + "\n]\n", encoding="utf-8")


if __name__ == "__main__":
    main()
