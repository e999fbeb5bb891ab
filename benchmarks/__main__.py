"""python -m benchmarks [scoring] [paint] [visitors] [soak] [uploads]; with no name, all of them."""

import sys

from benchmarks import paint, scoring, uploads, visitors

PARTS = {
    "scoring": scoring.run,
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
