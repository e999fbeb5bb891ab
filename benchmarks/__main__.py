"""python -m benchmarks [PART ...]; by default, all."""

import sys

from benchmarks import (
    agreement,
    arena,
    bertscore,
    calibration,
    entities,
    everyday,
    exploring,
    limits,
    links,
    multilabel,
    paint,
    ranking,
    runs,
    scoring,
    sweep,
    uploads,
    visitors,
)

PARTS = {
    "scoring": scoring.run,
    "calibration": calibration.run,
    "agreement": agreement.run,
    "multilabel": multilabel.run,
    "everyday": everyday.run,
    "sweep": sweep.run,
    "entities": entities.run,
    "bertscore": bertscore.run,
    "exploring": exploring.run,
    "limits": limits.run,
    "runs": runs.run,
    "ranking": ranking.run,
    "arena": arena.run,
    "paint": paint.run,
    "visitors": visitors.run,
    "class-sizes": visitors.class_sizes,
    "soak": visitors.soak,
    "uploads": uploads.run,
    "links": links.run,
}

if not set(sys.argv[1:]) <= PARTS.keys():
    sys.exit(f"{__doc__} The parts are {', '.join(PARTS)}.")
for part in sys.argv[1:] or PARTS:
    PARTS[part]()
    print(flush=True)
