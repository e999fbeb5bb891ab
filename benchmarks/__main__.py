"""python -m benchmarks [scoring] [runs] [ranking] [paint] [visitors] [soak] [uploads]

By default, all.
"""

import sys

from benchmarks import paint, ranking, runs, scoring, uploads, visitors

PARTS = {
    "scoring": scoring.run,
    "runs": runs.run,
    "ranking": ranking.run,
    "paint": paint.run,
    "visitors": visitors.run,
    "soak": visitors.soak,
    "uploads": uploads.run,
}

if not set(sys.argv[1:]) <= PARTS.keys():
    sys.exit(__doc__)
for part in sys.argv[1:] or PARTS:
    PARTS[part]()
    print(flush=True)
