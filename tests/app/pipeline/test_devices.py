"""Speech played into a real sound server."""

import subprocess
import sys
import threading

import numpy as np
import pytest

from app.pipeline import events
from asr.devices import Device, microphone_names
from assets.errors import YotenError

FUSSY_RECORDER = """
import sounddevice
from asr import recorder
def fussy(samplerate, real=sounddevice.InputStream, **settings):  # PulseAudio itself would take any rate
    if samplerate < 44_100:
        raise sounddevice.PortAudioError("Invalid sample rate")
    return real(samplerate=samplerate, **settings)
sounddevice.InputStream = fussy
recorder.main("microphone")
"""


@pytest.fixture
def greeting(tmp_path, lecture, write_wav):
    return write_wav(tmp_path / "greeting.wav", lecture[: 6 * 16_000])


@pytest.mark.parametrize("mode", ["microphone", "system"])
def test_speech_is_captured_and_subtitled(sound_server, listening, heard, greeting, mode):
    with listening(Device(mode)):
        sound_server.play(greeting)
        heard.wait(lambda: "learns from data" in heard.text)
    assert any("データ" in event.line.japanese for event in heard.of(events.Translated))
    assert max(event.loudness for event in heard.of(events.Level)) > 0.5


def test_system_audio_is_mixed_with_the_microphone_and_follows_a_switch_of_output(
    sound_server, listening, heard, greeting
):
    subprocess.run(["pactl", "load-module", "module-null-sink", "sink_name=headphones", "norewinds=1"], check=True)
    with listening(Device("both")):
        subprocess.run(["pactl", "set-default-sink", "headphones"], check=True)
        levels = len(heard.of(events.Level))
        heard.wait(lambda: len(heard.of(events.Level)) > levels + 50)
        sound_server.play(greeting, "headphones")
        heard.wait(lambda: "from data" in heard.text)
        sound_server.play(greeting, "hall")  # which only the microphone hears now
        heard.wait(lambda: heard.text.count("from data") == 2)


def test_a_restart_of_the_sound_server_is_reported_and_survived(sound_server, listening, heard, greeting):
    with listening(Device()):
        sound_server.stop()
        heard.wait(lambda: "sound has stopped" in heard.notices)
        sound_server.start()
        heard.wait(lambda: "sound is back" in heard.notices)
        sound_server.play(greeting)
        heard.wait(lambda: "from data" in heard.text)


def test_inputs_are_listed_and_a_wrong_name_is_explained(sound_server):
    assert microphone_names() == ["default"]
    with pytest.raises(YotenError, match="yoten devices"):
        Device("microphone", "no such thing").check()


@pytest.mark.parametrize(("mode", "cause"), [("microphone", "No microphone"), ("system", "could not be opened")])
def test_having_no_sound_server_is_explained(sound_server, mode, cause):
    sound_server.stop()
    with pytest.raises(YotenError, match=cause):
        Device(mode).check()


def test_a_device_that_is_unplugged_is_picked_up_when_it_returns(sound_server, listening, heard, greeting):
    with listening(Device("system")):
        subprocess.run(["pactl", "unload-module", "module-null-sink"], check=True)
        heard.wait(lambda: "sound has stopped" in heard.notices)
        subprocess.run(["pactl", "load-module", "module-null-sink", "sink_name=hall", "norewinds=1"], check=True)
        heard.wait(lambda: "sound is back" in heard.notices)
        sound_server.play(greeting)
        heard.wait(lambda: "from data" in heard.text)


def test_a_microphone_that_refuses_16_khz_is_opened_at_its_own_rate(sound_server, tmp_path, write_wav):
    tone = write_wav(tmp_path / "tone.wav", 0.5 * np.sin(2 * np.pi * 440 * np.arange(32_000) / 16_000))
    with subprocess.Popen([sys.executable, "-c", FUSSY_RECORDER], stdout=subprocess.PIPE) as recorder:
        assert recorder.stdout.read(4)
        playing = threading.Thread(target=sound_server.play, args=[tone])
        playing.start()
        sound = np.frombuffer(recorder.stdout.read(4 * 48_000), np.float32)
        recorder.kill()
        playing.join()
    assert np.fft.rfftfreq(len(sound), 1 / 16_000)[np.abs(np.fft.rfft(sound)).argmax()] == pytest.approx(440, abs=3)
