import av
import numpy as np
import pytest
import soxr

from asr.media import MediaFile
from assets.errors import YotenError

FORMATS = {
    "mp3": "mp3",
    "m4a": "aac",
    "flac": "flac",
    "ogg": "libopus",
    "mp4": "aac",
    "mov": "aac",
    "mkv": "aac",
    "webm": "libopus",
}


def read(path):
    return np.concatenate(list(MediaFile(path)))


def encode(path, codec, audio):
    with av.open(str(path), "w") as container:
        stream = container.add_stream(codec, 48_000, layout="stereo")
        frame = av.AudioFrame.from_ndarray(np.stack([soxr.resample(audio, 16_000, 48_000)] * 2), "fltp", "stereo")
        frame.sample_rate, frame.pts = 48_000, 0
        container.mux([*stream.encode(frame), *stream.encode(None)])
    return path


@pytest.mark.parametrize(("extension", "codec"), FORMATS.items())
def test_common_formats_keep_their_length_and_level(tmp_path, lecture, extension, codec):
    audio = read(encode(tmp_path / f"講義 1.{extension}", codec, lecture[:48_000]))
    assert len(audio) == pytest.approx(48_000, abs=1600)
    assert audio.std() == pytest.approx(lecture[:48_000].std(), rel=0.15)


@pytest.mark.parametrize("gains", [(0, 1), (1, -1), (0, 0, 1, 0, 0, 0)])
@pytest.mark.parametrize("rate", [8_000, 44_100])
def test_speech_on_one_channel_or_out_of_phase_survives(tmp_path, lecture, write_wav, gains, rate):
    sound = np.outer(soxr.resample(lecture[:32_000], 16_000, rate), gains)
    assert np.corrcoef(read(write_wav(tmp_path / "a.wav", sound, rate))[:32_000], lecture[:32_000])[0, 1] > 0.9


def test_a_truncated_and_mislabelled_file_gives_what_is_there(tmp_path, lecture):
    whole = encode(tmp_path / "a.mp3", "mp3", lecture[:96_000]).read_bytes()
    (cut := tmp_path / "a.wav").write_bytes(whole[: len(whole) // 2])
    assert 40_000 < len(read(cut)) < 56_000


def test_reading_can_begin_part_way(clip):
    np.testing.assert_array_equal(
        np.concatenate([block for _, block in MediaFile(clip).timed(4.25)]), read(clip)[68_000:]
    )


@pytest.mark.parametrize(
    ("content", "cause"), [(None, "no file"), (b"", "cannot be read"), (b"hello" * 99, "cannot be read")]
)
def test_an_unusable_file_is_explained(tmp_path, content, cause):
    if content is not None:
        (tmp_path / "a.mp4").write_bytes(content)
    with pytest.raises(YotenError, match=cause):
        read(tmp_path / "a.mp4")


def test_a_video_without_sound_is_explained(tmp_path):
    with av.open(str(tmp_path / "a.mp4"), "w") as container:
        stream = container.add_stream("mpeg4", 10, width=32, height=32)
        container.mux([*stream.encode(av.VideoFrame(32, 32)), *stream.encode(None)])
    with pytest.raises(YotenError, match="no audio track"):
        MediaFile(tmp_path / "a.mp4")
