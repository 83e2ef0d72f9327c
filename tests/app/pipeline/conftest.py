import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from app.pipeline import events
from app.pipeline.live import LiveJob
from app.pipeline.options import Options


class Heard(list):
    """A job's events."""

    def of(self, kind):
        return [event for event in self if isinstance(event, kind)]

    @property
    def text(self):
        return " ".join(event.line.text for event in self.of(events.Heard))

    @property
    def notices(self):
        return " ".join(event.text for event in self.of(events.Notice))

    def wait(self, condition):
        deadline = time.monotonic() + 60
        while not condition():
            assert time.monotonic() < deadline, (self.text, self.notices)
            time.sleep(0.02)


@pytest.fixture
def heard():
    return Heard()


@pytest.fixture
def options(speech_model):
    return Options(speech_model=speech_model, translator="builtin")


@pytest.fixture
def listening(heard, options):
    @contextmanager
    def run(source, chosen=options):
        job = LiveJob(source, chosen, heard.append)
        with ThreadPoolExecutor(1) as pool:
            running = pool.submit(job.run)
            try:
                heard.wait(lambda: heard.of(events.Listening) or running.done())
                yield job
            finally:
                job.stop()
                running.result(60)

    return run
