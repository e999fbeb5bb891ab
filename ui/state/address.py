"""Converting a page's input to query parameters, and back.

Streamlit's own `bind` is not used, because it spells options by their labels and silently drops a
bad value.
"""

from collections.abc import Mapping
from urllib.parse import urlencode

from metrics.checks import quoted
from metrics.core.routes import LONGEST_LINK

from ..course import Lesson
from .fields import Fields, Options, default_of
from .history import PageInput, Upload

# The URL names the uploads and long values that it cannot hold, so that a reload does not score
# something else in their place.
_FILE, _TOO_LONG = "_file", "too_long"


def fits(query: Mapping[str, str]) -> bool:
    # Encoding is slow. It turns a character into 1 to 12, which settles most queries without it.
    least = sum(map(len, query)) + sum(map(len, query.values())) + len(query)
    if 12 * least <= LONGEST_LINK:
        return True
    return least <= LONGEST_LINK and len(urlencode(query)) <= LONGEST_LINK


def address_of(given: PageInput, start: Mapping[str, str]) -> dict[str, str]:
    """Return query parameters for the values that differ from `start`.

    If they do not all fit in a link, the longest are dropped.
    """
    query = {name: value for name, value in given.values.items() if value != start[name]}
    query |= {name + _FILE: file.name for name, file in given.files.items()}
    lost = list(given.lost)
    while not fits(query):
        lost.append(max(query, key=lambda name: len(query[name])))
        del query[lost[-1]]
    if lost:
        query[_TOO_LONG] = ",".join(lost)
    return query


def read_address(
    query: Mapping[str, str], fields: Fields, lessons: Mapping[str, Lesson]
) -> PageInput:
    lesson = lessons.get(query.get("lesson", ""))
    given = PageInput({name: default_of(field) for name, field in fields.items()})
    texts = [name for name, field in fields.items() if not isinstance(field, Options)]
    for name, value in {**(lesson.inputs if lesson else {}), **query}.items():
        field = fields.get(name)
        if name == "lesson" and value and not lesson:
            given.complaints.append(f"This page has no lesson {quoted(value)}.")
        elif isinstance(field, Options):
            _choose(given, name, field, value)
        elif field is not None:
            given.values[name] = value
        elif name.removesuffix(_FILE) in texts:
            given.files[name.removesuffix(_FILE)] = Upload(value)
        elif name == _TOO_LONG:
            given.lost = [lost for lost in value.split(",") if lost in texts]
        else:
            given.complaints.append(f"This page has no input {quoted(name)}; it was ignored.")
    given.values.update(dict.fromkeys(given.lost, ""))
    return given


def _choose(given: PageInput, name: str, field: Options, value: str) -> None:
    spelled = {option.lower(): option for option in [*field.labels, default_of(field)]}
    if value.lower() in spelled:
        given.values[name] = spelled[value.lower()]
    else:
        given.complaints.append(
            f"The link sets {name} to {quoted(value)}, which is not one of "
            f"{', '.join(filter(None, field.labels))}. The default is used."
        )
