"""How much input is accepted. Past a limit the refusal comes before any work."""

COUNT = 10**12
TOKENS = 5_000
# ROUGE-W and far skips visit every pair of positions.
TOKENS_PAIRWISE = 2_000
NEAR_SKIP = 100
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
# A run that is read from disk a piece at a time, and the most JSON that is held at once.
RUN_BYTES = 2**30
JSON_BYTES = 200 * 2**20
# Up to so many labelled rows, their order is kept for `why`, which tries batches of them.
ROWS_IN_ORDER = 100_000
COLUMNS = 2_000
CELLS = 10_000_000
# A table of the most cells fits in these. They bound the memory that parsing takes.
JSON_VALUES = 12_000_000
JSON_NESTS = 4_000_000
# The values in a printout. A flat list of numbers or plain words counts as one.
PRINTED_VALUES = 1_000_000
CLASSES = 1_000
MATRIX_CHARACTERS = 8_000_000
SEGMENTS = 100_000
# Given probabilities, over all texts together.
ALL_TOKENS = 100_000
SAMPLES = 1_000
RESAMPLES = 10_000
CHOICES = 26
# The lines of a search run or of its judgments, and the size of a relevance grade.
RANKED = 1_000_000
GRADE = 100
MODELS = 30
MODEL_TOKENS = 1_000
