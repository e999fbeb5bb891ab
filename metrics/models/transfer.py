"""The transfer of one file from the hub. This is the only code that can reach the network.

The hub's client supplies the user's settings, but does not do the transfer: its major versions
differ in what they retry, report and leave behind.
"""

import math
import time
from collections.abc import Callable
from email.utils import mktime_tz, parsedate_tz
from typing import BinaryIO

import requests
from huggingface_hub import constants, get_token

_TRIES = 4
# Both are in seconds. The pause is for a server that does not say how long to wait.
_PAUSE, _LONGEST_WAIT = 2, 60
_TEMPORARY = {429, 500, 502, 503, 504}
_SIGN_IN = "If this network has a sign-in page, sign in with a browser and try again"


class TransferError(Exception):
    """A transfer failed. The message is a predicate whose subject is the server.

    `wait` is the number of seconds after which another try may succeed, if one may.
    """

    def __init__(self, predicate: str, wait: int | None = None) -> None:
        super().__init__(predicate)
        self.wait = wait


def _retry_after(header: str) -> int:
    """Return the seconds that a Retry-After header asks for, as a number or as a date."""
    if date := parsedate_tz(header):
        return max(0, math.ceil(mktime_tz(date) - time.time()))
    return int(header) if header.isdecimal() else _PAUSE


def _check(response: requests.Response) -> None:
    """Raise a TransferError unless the response is the file."""
    status = response.status_code
    if status == 511 or (response.ok and "html" in response.headers.get("Content-Type", "")):
        raise TransferError(f"was asked for a file, but a web page came back. {_SIGN_IN}")
    if status in _TEMPORARY:
        wait = _retry_after(response.headers.get("Retry-After", "").strip())
        meaning = "too many requests" if status == 429 else "a fault on its side"
        when = f"in {wait:,} seconds" if wait > _PAUSE else "later"
        raise TransferError(f"answered {status} ({meaning}). Try again {when}", wait)
    if status == 404:
        raise TransferError("answered 404: it does not have this revision of the model")
    if status in {401, 403}:
        raise TransferError(
            f"answered {status} (access refused). Check HF_TOKEN, and whether this network "
            "blocks the site"
        )
    if not response.ok:
        raise TransferError(f"answered {status}")


def _request(url: str, start: int) -> requests.Response:
    """Request the file from byte `start` on, and return the response with its body unread."""
    headers = {"Accept-Encoding": "identity"}
    if start:
        headers["Range"] = f"bytes={start}-"
    if not constants.HF_HUB_DISABLE_IMPLICIT_TOKEN and (token := get_token()):
        headers["Authorization"] = f"Bearer {token}"
    try:
        return requests.get(
            url, headers=headers, stream=True, timeout=constants.HF_HUB_DOWNLOAD_TIMEOUT
        )
    except requests.exceptions.ProxyError as error:
        raise TransferError("cannot be reached through this machine’s proxy") from error
    except requests.exceptions.SSLError as error:
        raise TransferError(
            f"could not be verified over TLS. {_SIGN_IN}. If it has its own certificate "
            "authority, set REQUESTS_CA_BUNDLE"
        ) from error
    except requests.TooManyRedirects as error:
        raise TransferError("redirects without end") from error
    except requests.RequestException as error:
        raise TransferError("cannot be reached", _PAUSE if start else None) from error


def _resume(url: str, target: BinaryIO, size: int, report: Callable[[int], object]) -> None:
    """Add the rest of the file to `target`, or the whole file if the server cannot resume."""
    with _request(url, target.tell()) as response:
        _check(response)
        if response.status_code != 206:
            target.seek(0)
            target.truncate()
        try:
            for chunk in response.iter_content(2**16):
                target.write(chunk)
                if target.tell() > size:
                    raise TransferError("sent a file that is larger than the published one")
                report(target.tell())
        except requests.RequestException as error:
            raise TransferError("stopped sending", _PAUSE) from error


def receive(url: str, target: BinaryIO, size: int, report: Callable[[int], object]) -> None:
    """Write the file at `url` to `target`, trying again after a failure that may be temporary.

    `report` is called with the number of bytes received so far.
    """
    for tries_left in reversed(range(_TRIES)):
        try:
            _resume(url, target, size, report)
            return
        except TransferError as error:
            if not tries_left or error.wait is None or error.wait > _LONGEST_WAIT:
                raise
            time.sleep(error.wait)
