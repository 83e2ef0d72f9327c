import os
from dataclasses import replace
from datetime import datetime

import numpy as np
import pytest

from app.library.store import Lecture
from app.transcript import Line, Transcript
from assets.errors import YotenError

FIRST = Line(0, "This is the gradient.", 1.5, 4.0, "これが勾配です。", importance=0.75)
SECOND = Line(1, "Can you hear me?", 5.0, 7.25, important=False)


def test_lines_come_back_in_order_and_the_same_index_replaces(library):
    lecture = library.create("Week 1")
    library.put(lecture, SECOND)
    library.put_many(lecture, [replace(FIRST, text="Misheard."), FIRST])
    assert library.transcript(lecture) == Transcript("Week 1", (FIRST, SECOND))
    assert library.lecture(lecture).sentences == 2


def test_a_long_recording_is_stored_in_one_call(library):
    lines = tuple(Line(i, "Yes.", i, i + 1) for i in range(4001))
    library.put_many(lecture := library.create("Long"), iter(lines))
    assert library.transcript(lecture).lines == lines


def test_model_scores_are_stored_as_numbers(library):
    lecture = library.create("Week 1")
    library.put(lecture, replace(SECOND, index=np.int64(1), important=np.False_, importance=np.float32(1)))
    assert library.transcript(lecture).lines == (SECOND,)


def test_a_change_touches_only_its_fields(library):
    library.put_many(lecture := library.create("Week 1"), [FIRST, SECOND])
    library.change(lecture, 1, bookmarked=True)
    library.change(lecture, 1, japanese="聞こえますか。", end=8)
    assert library.transcript(lecture).lines == (
        FIRST,
        replace(SECOND, bookmarked=True, japanese="聞こえますか。", end=8),
    )


def test_lectures_are_listed_newest_first_with_their_details(library, home):
    older, newer = library.create("Untitled", audio=home / "1.opus"), library.create("Week 2")
    library.put_many(older, [FIRST, SECOND])
    library.rename(older, "第1回")
    library.set_course(older, "機械学習")
    library.finish(older)
    listed = library.lectures()
    assert listed == [
        Lecture(newer, "Week 2", "", listed[0].created, "", "", False, 0, 0),
        Lecture(older, "第1回", "機械学習", listed[1].created, "", str(home / "1.opus"), True, 7.25, 2),
    ]
    assert datetime(2024, 1, 1) < listed[1].created <= listed[0].created


@pytest.mark.skipif(os.name == "nt", reason="Windows file names are always Unicode")
def test_a_recording_named_in_shift_jis_keeps_its_path(library, tmp_path):
    source = tmp_path / os.fsdecode("講義.mp3".encode("shift_jis"))
    assert library.lecture(library.create(source.stem, source=source)).source == str(source)


def test_an_interrupted_recording_resumes_until_it_is_finished(library, tmp_path, monkeypatch):
    (source := tmp_path / "a.mp3").write_bytes(b"sound")
    monkeypatch.chdir(tmp_path)
    lecture = library.create("a", source="a.mp3")
    assert library.unfinished(source).id == lecture
    library.finish(lecture)
    assert library.unfinished(source) is None


@pytest.mark.parametrize("alter", [lambda path: os.utime(path, (2, 2)), os.remove, None], ids=["time", "gone", "size"])
def test_a_changed_recording_does_not_resume(library, tmp_path, alter):
    def record(content):
        source.write_bytes(content)
        os.utime(source, (1, 1))

    source = tmp_path / "a.mp3"
    record(b"sound")
    library.create("a", source=source)
    alter(source) if alter else record(b"more sound")
    assert library.unfinished(source) is None


def test_deleting_leaves_no_trace_on_disk(library, home):
    kept, secret = library.create("Kept"), library.create("Confidential")
    for i in range(40):
        library.put(kept, replace(FIRST, index=i))
        library.put(secret, Line(i, "zyzzyva", i, i + 1, "秘密"))
    library.change(secret, 0, text="quixotic")
    library.delete(secret)
    on_disk = b"".join(path.read_bytes() for path in home.glob("*") if not path.name.endswith("-shm"))
    assert [word for word in ["Confidential", "yzzyva", "uixotic", "秘", "gradient"] if word.encode() in on_disk] == [
        "gradient"
    ]
    assert [lecture.id for lecture in library.lectures()] == [kept]
    assert (len(library.search("gradient")), library.search("zyzzyva")) == (40, [])


def test_deleting_removes_only_audio_that_yoten_kept_for_that_lecture(library, home, tmp_path):
    own, shared, source, outside = home / "own", home / "shared", home / "source", home / ".." / "outside"
    library.create("Other", audio=shared)
    for audio in (own, shared, source, outside):
        audio.touch()
        library.delete(library.create("a", source=home / "a.srt" if audio == source else "", audio=audio))
    assert [path.exists() for path in (own, shared, source, outside)] == [False, True, True, True]


def test_a_deleted_lecture_is_reported_and_its_id_is_not_reused(library):
    library.delete(gone := library.create("a"))
    library.create("b")
    for action in (library.transcript, library.finish, lambda lecture: library.put(lecture, FIRST)):
        with pytest.raises(YotenError, match="no longer in the library"):
            action(gone)
