"""Whatever goes wrong in mid-lecture, Yoten carries on or stops with a message, and keeps what was said."""

import json
import os
import signal
import subprocess
import sys
import time
from dataclasses import replace
from functools import partial

import psutil
import pytest

from app.library.store import Library
from app.log import log_failure, start_log
from app.pipeline import capture, events
from app.pipeline.live import LiveJob
from app.pipeline.record import Record
from app.transcript import Line
from asr.devices import Device
from asr.sources import Playback
from asr.streaming import StreamingRecogniser
from assets import models
from assets.errors import YotenError
from assets.paths import DEMO_LECTURE

posix_only = pytest.mark.skipif(os.name == "nt", reason="signals and resource limits")


def stored():
    return [line.text for line in Library().transcript(Library().lectures()[0].id).lines]


def live(speech_model, *more):
    options = ["--no-overlay", "--jsonl", "--all", "--asr-model", speech_model, "--translator", "builtin"]
    return [sys.executable, "-m", "app", "live", *options, *more]


def test_a_recorder_that_dies_or_hangs_is_replaced(sound_server, listening, heard, clip):
    with listening(Device()):
        for n, fault in enumerate((psutil.Process.kill, psutil.Process.suspend), 1):
            fault(next(each for each in psutil.Process().children() if "asr.recorder" in each.cmdline()))
            heard.wait(lambda n=n: heard.notices.count("sound is back") == n == len(heard.of(events.Gap)))
        sound_server.play(clip)
        heard.wait(lambda: "from data" in heard.text)


def test_a_device_that_never_comes_back_leaves_a_gap(sound_server, listening, heard):
    with listening(Device()):
        sound_server.stop()
        heard.wait(lambda: "sound has stopped" in heard.notices)
    assert "not heard" in stored()[-1]


def test_lines_are_saved_once_the_library_can_be_opened(options, heard, private_home):
    (obstacle := private_home / "library.sqlite3").mkdir()
    record = Record("Week 1", options, heard.append)
    record.add(Line(0, "One.", 0, 1))
    obstacle.rmdir()
    record.add(Line(1, "Two.", 1, 2))
    assert stored() == ["One.", "Two."] and heard.of(events.Stored)[-1].whole


def test_the_time_that_the_machine_slept_is_marked(clip, options, heard, monkeypatch):
    monkeypatch.setattr(capture, "_now", lambda: time.monotonic() + 600 * (len(levels) > 120))
    levels = []
    job = LiveJob(Playback(clip, speed=4), options, lambda event: isinstance(event, events.Level) and levels.append(1))
    lines = job.run().lines
    gap = next(line for line in lines if "not heard" in line.text)
    assert gap.end - gap.start == pytest.approx(600, abs=3) and "morning" in lines[0].text
    assert "patterns" in lines[-1].text and lines[-1].start > 600


def test_nothing_is_lost_while_other_programs_take_the_cores(clip, options, heard):
    hogs = [subprocess.Popen([sys.executable, "-c", "while True: pass"]) for _ in range(2)]
    try:
        LiveJob(Playback(clip, speed=2), options, heard.append).run()
    finally:
        for hog in hogs:
            hog.kill()
    assert all(phrase in " ".join(stored()) for phrase in ("morning", "from data", "patterns"))


def test_a_failing_translator_leaves_the_english(clip, options, heard, monkeypatch):
    def fail(*_):
        raise RuntimeError("out of memory")

    monkeypatch.setattr("app.translation.local.LocalModel.candidates", fail)
    lines = LiveJob(Playback(clip, speed=6), options, heard.append).run().lines
    assert len(lines) > 1 and all(line.japanese == line.text for line in lines) and "English is shown" in heard.notices


def test_a_dying_recogniser_stops_the_job_and_the_log_holds_no_lecture(options, heard, monkeypatch, private_home):
    def feed(self, audio, eager, real=StreamingRecogniser.feed):
        if heard.text:
            raise ValueError(heard.text)
        return real(self, audio, eager)

    monkeypatch.setattr(StreamingRecogniser, "feed", feed)
    start_log()
    with pytest.raises(ValueError) as failure:
        LiveJob(Playback(DEMO_LECTURE, speed=4), options, heard.append).run()
    log_failure(failure.value)
    log = (private_home / "yoten.log").read_text(encoding="utf-8")
    assert " ".join(stored()) == heard.text and "ValueError" in log and heard.text[:12] not in log
    for _ in range(2000):
        log_failure(failure.value)
    assert sum(path.stat().st_size for path in private_home.glob("yoten.log*")) < 500_000


@posix_only
def test_subtitles_go_on_when_the_disk_fills(clip, speech_model):
    import resource

    Library().close()
    result = subprocess.run(
        live(speech_model, "--play", clip, "--keep-audio"),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (40_000, 40_000)),
        capture_output=True,
        encoding="utf-8",
        timeout=120,
    )
    assert result.returncode == 0 and "not being saved" in result.stderr and "Traceback" not in result.stderr
    assert "パターン" in result.stdout


@posix_only
@pytest.mark.parametrize("name", ["SIGINT", "SIGHUP"])
def test_ctrl_c_or_closing_the_terminal_in_mid_sentence_keeps_the_words_so_far(speech_model, name):
    command = live(speech_model, "--play", DEMO_LECTURE, "--provisional")
    heed = partial(signal.signal, signal.SIGHUP, signal.SIG_DFL)  # the tests may be running under nohup
    with subprocess.Popen(command, stdout=subprocess.PIPE, preexec_fn=heed) as run:
        next(line for line in map(json.loads, run.stdout) if line["type"] == "provisional" and "Today" in line["text"])
        run.send_signal(signal.Signals[name])
        run.communicate(timeout=60)
    assert run.returncode == 0 and "Today" in " ".join(stored())


def test_a_cached_model_spoiled_in_place_is_named(tmp_path, monkeypatch, clip, options, heard):
    sound = models.installed(options.speech_model).folder
    (spoiled := tmp_path / sound.name).mkdir()
    for file in sound.iterdir():
        (spoiled / file.name).write_bytes(bytes(file.stat().st_size) if file.stem == "decoder" else file.read_bytes())
    monkeypatch.setenv("YOTEN_MODELS", str(tmp_path))
    with pytest.raises(YotenError, match="is damaged"):
        LiveJob(Playback(clip), replace(options, store=False), heard.append).run()
