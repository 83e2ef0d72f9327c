import json
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from app.library.store import Library
from app.pipeline import events, speech
from app.pipeline.live import LiveJob
from asr.devices import Device
from asr.media import MediaFile
from asr.sources import Playback
from assets import catalogue, models


class Burst:
    """A source that hands over its audio as told, without waiting."""

    name = title = "burst"

    def __init__(self, *blocks, if_mute=""):
        self._blocks, self.if_mute = blocks, if_mute

    def blocks(self, stop):
        yield from self._blocks


def test_key_points_are_subtitled_in_order_and_everything_is_stored(clip, options, heard):
    transcript = LiveJob(Playback(clip, speed=3), replace(options, provisional=True), heard.append).run()
    shown = [event.line for event in heard.of(events.Translated) if event.line.important]
    assert [line.index for line in shown] == sorted(line.index for line in shown)
    assert "パターン" in shown[-1].japanese
    assert not transcript.lines[0].important and "morning" in transcript.lines[0].text
    assert all(line.japanese for line in transcript.lines)
    assert any(event.text.startswith("Today") for event in heard.of(events.Provisional))
    (lecture,) = Library().lectures()
    assert lecture.finished and not lecture.audio and Library().transcript(lecture.id) == transcript


def test_a_slow_translator_does_not_hold_up_recognition(clip, options, heard, listening, monkeypatch):
    def translate(self, texts, before):
        heard.wait(lambda: "patterns in data" in heard.text)
        return ["訳" for _ in texts]

    monkeypatch.setattr("app.translation.translator.Translator.translate_all", translate)
    with listening(Playback(clip, speed=3)):
        heard.wait(lambda: heard.of(events.Translated))
    assert "patterns in data" in heard.text


def test_nothing_said_during_a_pause_is_heard_or_kept(clip, options, heard):
    job = LiveJob(Playback(clip, speed=4), replace(options, keep_audio=True), lambda event: follow(event))

    def follow(event):
        heard.append(event)
        if isinstance(event, events.Level):
            job.pause(len(heard.of(events.Level)) < 165)  # blocks of 50 ms, so until just before the last sentence

    job.pause(True)
    (line,) = [line for line in job.run().lines if "patterns" in line.text]
    assert "computer" not in heard.text and 8 < line.start < 10
    kept = np.concatenate(list(MediaFile(Path(Library().lectures()[0].audio))))
    assert len(kept) == pytest.approx(13 * 16_000, rel=0.02)
    assert np.abs(kept[:112_000]).max() < 0.01 < kept[150_000:].std()


def test_a_backlog_is_bounded_and_marked(lecture, options, heard):
    lines = LiveJob(Burst(lecture), options, heard.append).run().lines
    assert "were not heard" in lines[0].text and lines[0].end > 70 and "were not heard" in heard.notices
    assert "204" in heard.text and lines[-1].end == pytest.approx(len(lecture) / 16_000, abs=1.5)


@pytest.fixture
def two_sizes(speech_model, monkeypatch):
    models.ensure("tiny", "speech")
    monkeypatch.setattr(catalogue, "SPEECH", speech_model)
    monkeypatch.setattr(catalogue, "LIGHT_SPEECH", "openai/whisper-tiny")


def test_a_growing_backlog_brings_in_the_smaller_model(two_sizes, lecture, options, heard):
    LiveJob(Burst(lecture), options, heard.append).run()
    assert [event.speech for event in heard.of(events.Models)] == ["openai/whisper-base", "openai/whisper-tiny"]
    assert "cannot keep up" in heard.notices and "exam" in heard.text


@pytest.mark.parametrize(("limit", "size"), [(0, "tiny"), (99, "base")])
def test_the_model_is_chosen_by_timing_the_machine(two_sizes, options, heard, monkeypatch, limit, size):
    monkeypatch.setattr(speech, "SLOWEST_ENCODING_S", limit)
    LiveJob(Burst(), replace(options, speech_model=""), heard.append).run()
    assert heard.of(events.Models)[0].speech == f"openai/whisper-{size}"


def test_a_microphone_that_sends_only_zeros_is_pointed_out(options, heard):
    LiveJob(Burst(*np.zeros((8, 16_000), np.float32), if_mute=Device().if_mute), options, heard.append).run()
    assert heard.notices.count("completely silent") == 1
    assert Library().lectures() == []


def test_subtitles_go_on_when_the_library_cannot_be_written(clip, options, heard, private_home):
    (private_home / "library.sqlite3").mkdir()
    LiveJob(Playback(clip, speed=6), options, heard.append).run()
    assert "not being saved" in heard.notices and heard.of(events.Translated)
    assert not heard.of(events.Stored)[-1].whole


def test_a_kill_loses_no_sentence_that_was_shown(clip, speech_model):
    command = [
        "live",
        "--play",
        clip,
        "--no-overlay",
        "--jsonl",
        "--all",
        "--asr-model",
        speech_model,
        "--translator",
        "builtin",
    ]
    with subprocess.Popen([sys.executable, "-m", "app", *command], stdout=subprocess.PIPE) as process:
        shown = next(
            event for event in map(json.loads, process.stdout) if event["type"] == "subtitle" and event["index"]
        )
        process.kill()
    line = Library().transcript(Library().lectures()[0].id).lines[shown["index"]]
    assert (line.text, line.japanese) == (shown["text"], shown["japanese"])
