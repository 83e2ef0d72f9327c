"""Fetch a model's files from the hub. Its client starts an interrupted file afresh, so the transfer is made here."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import httpx2
from huggingface_hub import constants, get_session, hf_hub_url

from assets import catalogue
from assets.errors import YotenError
from assets.manifest import sha256
from assets.progress import Progress

_ATTEMPTS = 3
_TIMEOUT = httpx2.Timeout(constants.HF_HUB_DOWNLOAD_TIMEOUT, connect=8)


class _Damaged(Exception):
    pass


def download(name: str, folder: Path, progress: Progress) -> None:
    """Complete `folder`, keeping whatever an earlier attempt left in it."""
    revision = catalogue.REVISIONS.get(name, "main")
    activity = f"Downloading {name}"
    progress(activity, None)
    try:
        listing = f"{constants.ENDPOINT}/api/models/{name}/tree/{revision}?recursive=true"
        reply = get_session().get(listing, timeout=_TIMEOUT).raise_for_status()
        entries = {entry["path"]: entry for entry in reply.json() if entry["type"] == "file"}
        wanted = [entries[path] for path in catalogue.needed_files(list(entries))]
        total, done = sum(entry["size"] for entry in wanted), 0
        activity += f" ({total / 1e6:,.0f} MB)"

        def report(size: int) -> None:
            progress(activity, (done + size) / total)

        for entry in wanted:
            _complete(hf_hub_url(name, entry["path"], revision=revision), entry, folder / entry["path"], report)
            done += entry["size"]
    except httpx2.HTTPStatusError as error:
        status = error.response.status_code
        cause = "the hub has no such public model" if status in (401, 404) else "the server refused"
        raise _failure(name, f"{cause}, HTTP {status}") from error
    except (httpx2.HTTPError, ConnectionError) as error:
        raise _failure(name, f"the connection failed: {str(error) or type(error).__name__}") from error
    except (ValueError, _Damaged) as error:
        raise _failure(name, "what arrived was damaged, or was a network's sign-in page") from error


def _failure(name: str, cause: str) -> YotenError:
    return YotenError(
        f"{name} could not be downloaded ({cause}). Try `yoten models fetch` on another network, "
        "or bring the files over and use `yoten models import`."
    )


def _complete(url: str, entry: dict[str, Any], path: Path, report: Callable[[int], None]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch()
    fruitless = 0
    while (before := path.stat().st_size) < entry["size"]:
        try:
            _append(url, path, report)
        except httpx2.TransportError:
            if fruitless + 1 >= _ATTEMPTS:
                raise
        fruitless = 0 if path.stat().st_size > before else fruitless + 1
        if fruitless >= _ATTEMPTS:
            raise ConnectionError("the file stops short")
    sound = "lfs" not in entry or sha256(path) == entry["lfs"]["oid"]
    if not sound or path.stat().st_size != entry["size"]:
        path.unlink()
        raise _Damaged


def _append(url: str, path: Path, report: Callable[[int], None]) -> None:
    headers = {"Accept-Encoding": "identity", "Range": f"bytes={path.stat().st_size}-"}
    with get_session().stream("GET", url, headers=headers, timeout=_TIMEOUT, follow_redirects=True) as reply:
        resumed = reply.raise_for_status().status_code == httpx2.codes.PARTIAL_CONTENT
        with path.open("ab" if resumed else "wb") as file:
            for block in reply.iter_bytes():
                file.write(block)
                report(file.tell())
