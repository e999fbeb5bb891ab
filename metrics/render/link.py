"""The address at which the dashboard shows an explanation's working."""

from urllib.parse import urlencode

from ..checks import InputError, quoted
from ..core.explanation import Explanation, spell
from ..core.metric import AnyMetric
from ..core.routes import LONGEST_LINK
from ..core.settings import Choice, Several
from ..registry import RECORDS


def _settings(metric: AnyMetric, e: Explanation[object]) -> dict[str, str]:
    keys = {}
    for setting in metric.settings:
        if (value := e.settings.get(setting.name)) is None:
            continue
        keys[setting.name] = ",".join(value) if isinstance(setting, Several) else spell(value)
        if isinstance(setting, Choice) and keys[setting.name] not in setting.options:
            raise InputError(f"The page does not offer the {setting.name} {quoted(value, 200)}.")
    return keys


def _reads_back(metric: AnyMetric, e: Explanation[object], query: dict[str, str]) -> bool:
    """Return whether the files that the link holds give the explanation's results again."""
    inputs: dict[str, object] = {}
    for given in metric.source.inputs:
        if key := metric.link.files.get(given.name):
            numbered = (name for name in query if name.rstrip("0123456789") == key)
            files = [query[name].encode() for name in numbered]
            inputs[given.name] = files if given.repeated else files[0]
        elif given.name in query:
            value = query[given.name]
            inputs[given.name] = value == "true" if given.kind == "switch" else value
    try:
        again = metric.read_and_score(inputs, e.settings)
    except InputError:
        return False
    return again.results.keys() == e.results.keys() and all(
        again[key].float_or_none == e[key].float_or_none for key in e.results
    )


def link_query(e: Explanation[object]) -> dict[str, str]:
    """Return the query parameters that open this explanation on its metric's page."""
    if not (metric := RECORDS.get(e.metric)):
        raise InputError(f"No page of the dashboard shows {quoted(e.title)}.")
    keys = {key: spell(value) for key, value in metric.link.keys(e).items()}
    query = {
        key: value.encode(errors="replace").decode()
        for key, value in {**keys, **_settings(metric, e)}.items()
    }
    instead = f"Save it as a file, and upload that on the page /{metric.link.page}."
    if sum(map(len, query.values())) > LONGEST_LINK or len(urlencode(query)) > LONGEST_LINK:
        raise InputError(
            f"This input is too large for a link, which holds {LONGEST_LINK:,} characters. "
            + (instead if metric.link.files else "Paste it on the page instead.")
        )
    if metric.link.files and not _reads_back(metric, e, query):
        raise InputError(
            "A link cannot hold this input, because the page would read it differently and give "
            "other numbers."
        )
    return query


def to_link(e: Explanation[object], base: str) -> str:
    query = urlencode(link_query(e))
    return f"{base.rstrip('/')}/{RECORDS[e.metric].link.page}?{query}"
