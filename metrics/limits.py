"""The limits on the size of an input. Input past a limit is refused before any work is done."""

COUNT = 10**12
TOKENS = 5_000
# ROUGE-W, and ROUGE-S with a skip distance above NEAR_SKIP, visit every pair of positions.
TOKENS_PAIRWISE = 2_000
NEAR_SKIP = 100
# DistilBERT has 512 positions, and its start and end tokens take two.
ENCODER_TOKENS = 510
# ROUGE-Lsum aligns every line with every line.
LINES = 500
CHARACTERS = 200_000
# A class’s name is repeated in every sentence and table.
NAME = 500
REFERENCES = 10
CANDIDATES = 5
ORDER = 9
FILE_BYTES = 50 * 2**20
WORKBOOK_BYTES = 200 * 2**20
ROWS = 1_000_000
# The size of a run that is streamed from disk, and of the JSON that is held in memory at once.
RUN_BYTES = 2**30
JSON_BYTES = 200 * 2**20
# Up to this many labelled rows, their order is kept so that `why` can try scoring them in batches.
ROWS_IN_ORDER = 100_000
COLUMNS = 2_000
CELLS = 10_000_000
# These bound the memory that parsing JSON takes, and still allow a table of CELLS cells.
JSON_VALUES = 12_000_000
JSON_NESTS = 4_000_000
# The values in a printout. A flat list of numbers or plain words counts as one.
PRINTED_VALUES = 1_000_000
CLASSES = 1_000
# The bins of a reliability diagram.
BINS = 100
# The cases times the labels of multi-label data.
GRID_CELLS = 50_000_000
MATRIX_CHARACTERS = 8_000_000
SEGMENTS = 100_000
# The number of tokens whose probabilities are given, over all texts together.
ALL_TOKENS = 100_000
SAMPLES = 1_000
RESAMPLES = 10_000
CHOICES = 26
# The kinds of group in one run, and the length of an answer whose edits are counted.
GROUPINGS = 3
ANSWER_CHARACTERS = 5_000
# The lines of a search run or of its judgments, and the size of a relevance grade.
RANKED = 1_000_000
GRADE = 100
MODELS = 30
VOTES = 1_000_000
ARENA_MODELS = 500
MODEL_TOKENS = 1_000
