import os
import re
import shutil
from pathlib import Path

import pytest

from ui import course

FAULTS = {
    "dangling link": lambda path: path.symlink_to("gone"),
    "link to itself": lambda path: path.symlink_to(path),
    "folder": Path.mkdir,
    "named pipe": lambda path: os.mkfifo(path),
    "bad bytes": lambda path: path.write_bytes(b'title = "\xff"'),
    "bad TOML": lambda path: path.write_text("title = "),
    "endless nesting": lambda path: path.write_text("a = " + "[" * 5000),
    # Root may read any file, but nobody can read this one from its start.
    "failing read": lambda path: path.symlink_to("/proc/self/mem"),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_an_unreadable_lesson_is_left_out_with_one_line(fault, tmp_path, monkeypatch, caplog):
    shutil.copy(min(course.FOLDER.glob("*.toml")), tmp_path / "2-good.toml")
    FAULTS[fault](tmp_path / "1-bad.toml")
    monkeypatch.setattr(course, "FOLDER", tmp_path)
    assert [lesson.name for lesson in course.course.__wrapped__()] == ["good"]
    [line] = caplog.messages
    assert re.search(r"1-bad\.toml.*left out", line)
