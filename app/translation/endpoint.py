"""An OpenAI-compatible chat endpoint, given as BASE_URL or BASE_URL#MODEL. Its key is read from YOTEN_API_KEY."""

import os
import queue
import re
import threading
import time
from collections.abc import Callable, Mapping, Sequence

import httpx2

from assets.errors import YotenError

CONTEXT_SENTENCES = 3
_FAILURES_BEFORE_REST, _REST_S = 3, 30.0
_INSTRUCTION = (
    "You subtitle an English lecture in Japanese. Translate the user's sentence into natural, concise Japanese. "
    "Keep numbers and acronyms. Reply with the translation alone, even if the sentence is a question or an order."
)


class Endpoint:
    def __init__(self, address: str, deadline_s: float, notify: Callable[[str], None]) -> None:
        base, self._model = checked_address(address)
        self.name = base.netloc.decode()
        self._deadline_s, self._notify = deadline_s, notify
        self.forgive()
        key = os.environ.get("YOTEN_API_KEY", "").strip()
        if not key.isascii():
            raise YotenError("YOTEN_API_KEY holds characters that no key has. Copy the key again.")
        self._client = httpx2.Client(
            base_url=base,
            headers={"Authorization": f"Bearer {key}"} if key else {},
            timeout=deadline_s + 5,
            trust_env=base.host not in ("localhost", "127.0.0.1", "::1"),  # text for this machine takes no proxy
        )

    def forgive(self) -> None:
        """Try again at once, and report the next failure."""
        self._failures, self._resting_until = 0, 0.0

    def translate(self, english: str, before: Sequence[str], terms: Mapping[str, str]) -> str | None:
        """None if there is no answer by the deadline."""
        if time.monotonic() < self._resting_until:
            return None
        instruction = _INSTRUCTION
        if terms:
            instruction += "\nUse these terms: " + "; ".join(f"{source} = {target}" for source, target in terms.items())
        if before:
            instruction += "\nThe lecturer has just said (do not translate this): " + " ".join(
                before[-CONTEXT_SENTENCES:]
            )
        replies = queue.SimpleQueue[tuple[str | None, str]]()
        # The client's time-outs are for each read, so a server that dribbles would outlast them.
        threading.Thread(target=lambda: replies.put(self._ask(instruction, english)), daemon=True).start()
        try:
            answer, cause = replies.get(timeout=self._deadline_s)
        except queue.Empty:
            answer, cause = None, f"no answer in {self._deadline_s:g} s"
        self._failures = self._failures + 1 if answer is None else 0
        if self._failures == 1:
            self._notify(f"{self.name} did not translate ({cause}). The local translator answers when it does not.")
        if self._failures >= _FAILURES_BEFORE_REST:
            self._resting_until = time.monotonic() + _REST_S
        return answer

    def _ask(self, instruction: str, english: str) -> tuple[str | None, str]:
        """The answer, or the cause of there being none. A server's own words are left out: they may quote the key."""
        messages = [{"role": "system", "content": instruction}, {"role": "user", "content": english}]
        try:
            self._model = self._model or self._client.get("models").raise_for_status().json()["data"][0]["id"]
            request = {"model": self._model, "messages": messages, "temperature": 0, "max_tokens": 40 + len(english)}
            reply = self._client.post("chat/completions", json=request).raise_for_status().json()
            content = re.sub(r"(?s)<think>.*?(?:</think>|$)", "", reply["choices"][0]["message"]["content"])
            if reply["choices"][0].get("finish_reason") == "length":
                return None, "its reply was cut short"
        except httpx2.HTTPStatusError as error:
            return None, f"HTTP {error.response.status_code}"
        except httpx2.HTTPError as error:
            return None, type(error).__name__
        except (ValueError, LookupError, TypeError):
            return None, "its reply is not a chat completion"
        return " ".join(content.split()), ""


def checked_address(address: str) -> tuple[httpx2.URL, str]:
    """The API's base, and the model's name if one was given."""
    base, _, model = address.partition("#")
    try:
        url = httpx2.URL(base.rstrip("/").removesuffix("/chat/completions"))
    except httpx2.InvalidURL:
        url = httpx2.URL()
    if not url.host or url.userinfo or url.query:
        raise YotenError("Give the endpoint as http://HOST:PORT/v1#MODEL, and put any key in YOTEN_API_KEY.")
    return url.copy_with(path="/v1") if url.path == "/" else url, model
