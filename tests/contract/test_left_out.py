import os
import subprocess
import sys

import pytest

from tests.support import ROOT


@pytest.mark.parametrize("ci", ["", "true"], ids=["at home", "in CI"])
def test_a_missing_program_is_the_last_line_at_home_and_a_failure_in_ci(ci, tmp_path):
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "tests/contract/test_render.py", "-k", "latex"],
        cwd=ROOT,
        env=os.environ | {"PATH": str(tmp_path), "CI": ci},
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == (1 if ci else 0)
    assert ("apt install texlive" in done.stdout.splitlines()[-1]) == (not ci)
