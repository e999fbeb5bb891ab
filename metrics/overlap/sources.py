"""The inputs of metrics that compare texts: one candidate, or a test set."""

from collections.abc import Sequence

from ..reading.columns import table_inputs
from ..reading.segments import LINE_INPUTS, SEGMENT_ROLES, read_aligned, read_segments
from ..reading.subsets import SUBSET
from ..reading.tables import read_table
from ..working.source import Input, Read, Source
from .layouts import AS_TEXTS

CANDIDATE = Input("candidate", "what the model wrote", required=True, flags=["-c", "--candidate"])
REFERENCES = Input(
    "references",
    "what a person wrote; repeat it for several",
    required=True,
    repeated=True,
    flags=["-r", "--reference"],
)
OURS, THEIRS = "the old dog sat on the red mat today", "the old dog lay on the red mat"


def read_flags(**texts: object) -> Read:
    """Return the texts of a command, where each flag gives a whole one."""
    return {**texts, **AS_TEXTS}, []


TEXT_PAIR = Source(
    [CANDIDATE, REFERENCES],
    example={"candidate": OURS, "references": [THEIRS, "a dog sat on a mat"]},
    perfect={"candidate": THEIRS, "references": [THEIRS]},
    read=read_flags,
)


def _read_test_set(
    file: bytes,
    reference_files: Sequence[bytes] = (),
    header: bool | None = None,
    ids: bool | None = None,
    join: bool | None = None,
    **columns: str,
) -> Read:
    if reference_files:
        read = read_aligned(file, reference_files, ids, join)
    else:
        read = read_segments(read_table(file, header), **columns)
    return {"candidates": read.candidates, "references": read.references, **AS_TEXTS}, read.notes


_ALIGNED = "line-aligned references; FILE then holds one candidate on each line"
TEST_SET = Source(
    [
        *table_inputs(SEGMENT_ROLES),
        Input("reference_files", _ALIGNED, "file", repeated=True, flags=["-r", "--reference-file"]),
        *LINE_INPUTS,
        SUBSET,
    ],
    example={"candidates": [OURS, "a cat ran off"], "references": [THEIRS, "a cat ran far off"]},
    perfect={"candidates": [OURS, THEIRS], "references": [OURS, THEIRS]},
    read=_read_test_set,
    rows=["candidates", "references"],
)
