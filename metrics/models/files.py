"""Reading the files in a model's folder, and the errors that say what is wrong with them."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ..checks import InputError


def unsupported(reason: str) -> InputError:
    return InputError(f"The model is not supported: {reason}.")


@contextmanager
def reading(path: Path) -> Iterator[Path]:
    """Turn a failure to read the file into an InputError that names it."""
    if not path.is_file():
        raise InputError(f"The model needs a {path.name}, and there is none in {path.parent}.")
    try:
        yield path
    except InputError:
        raise
    except PermissionError as error:
        raise InputError(f"There is no permission to read {path}.") from error
    except Exception as error:  # A file of the wrong shape can cause nearly any kind of error.
        raise InputError(
            f"The model’s {path.name} is damaged. Mend or delete it in {path.parent}."
        ) from error


def read_json(path: Path) -> Any:
    return json.loads(path.read_text(encoding="utf-8"))
