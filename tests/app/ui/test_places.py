"""Each of the window's four places, end to end with real models."""

import subprocess
from dataclasses import replace

import psutil
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QLabel

from app.library.store import Library
from app.pipeline.events import Heard, Provisional, Translated
from app.pipeline.options import Input
from app.transcript import Line
from app.ui.settings import Settings
from app.ui.theme import apply_theme
from assets.paths import DEMO_LECTURE


def drop(page, *paths):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path) for path in paths])
    page.dropEvent(
        QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
    )


def press(keys):
    subprocess.run(["xdotool", "key", keys], check=True)


def stored():
    return Library().transcript(Library().lectures()[0].id).lines


def test_live(window, until, sound_server, clip, tmp_path):
    page, session = window.pages["live"], window.session
    (terms := tmp_path / "用語.csv").write_text("英語,日本語\npattern,規則性\n", encoding="cp932")
    dialog = page.edit_glossary(new=True)
    dialog.course.setText("情報 <b>1</b>")
    dialog.add_file(terms)
    until(lambda: "規則性" in dialog.terms.toPlainText())
    dialog.save.click()
    until(lambda: window.context.glossary.terms)

    page.controls.start.click()
    until(lambda: session.state == "listening")
    with subprocess.Popen(["paplay", clip]):
        until(lambda: page.controls.meter.value() > 50)
        until(lambda: any("規則性" in subtitle.japanese for subtitle in session.overlay.subtitles))
    assert "patterns" in session.overlay.subtitles[-1].english and "Delay" in page.status.text()
    press("ctrl+alt+b")
    until(lambda: stored()[-1].bookmarked)
    press("ctrl+alt+m")
    until(lambda: "規則性" in page.missed.text())
    press("ctrl+alt+s")
    until(lambda: "Skipped" in session.overlay.subtitles[-1].lead_in)
    press("ctrl+alt+p")
    until(lambda: session.overlay.status == ("waiting", "Paused"))
    page.controls.start.click()
    until(lambda: session.state == "stopped")
    assert not session.overlay.isVisible() and Library().lectures()[0].course == "情報 <b>1</b>"
    assert list(stored()) == session.lines.lines


def test_japanese_that_is_shown_never_changes(window):
    session, line = window.session, Line(0, "It is a cat.", 0, 1)
    session.overlay.open()
    for event in (Provisional("It is a cap"), Heard(line, 1)):
        session._handle(event)
    assert session.overlay.subtitles == []  # a draft is never translated
    session._handle(Translated(replace(line, japanese="猫です。"), 1))
    for event in (Provisional("And"), Translated(replace(line, japanese="ネコだ。", important=False), 2)):
        session._handle(event)
    assert [each.japanese for each in (*session.overlay.subtitles, *session.lines.lines)] == ["猫です。"] * 2


def test_a_new_course_neither_replaces_nor_inherits_a_glossary(window, until, settings):
    settings.put("glossaries", "", "cat = 猫")
    until(lambda: window.context.glossary.terms)
    dialog = window.pages["live"].edit_glossary(new=True)
    dialog.save.click()
    until(lambda: "already has" in dialog.feedback.message.text())
    dialog.course.setText("Physics")
    dialog.save.click()
    until(lambda: settings["course"] == "Physics")
    answers = []
    window.context.library.call("lectures.ask", "lectures", done=answers.append)  # calls are answered in turn
    until(lambda: answers)
    assert window.context.glossary.terms == () and settings["glossaries"][""] == "cat = 猫"


def test_a_glossary_that_cannot_be_saved_says_so(window, until, private_home):
    (private_home / "settings.ini").unlink(missing_ok=True)
    (private_home / "settings.ini").mkdir()
    (dialog := window.pages["live"].edit_glossary()).terms.setPlainText("mass = 質量")
    dialog.save.click()
    until(lambda: "could not be saved" in dialog.feedback.message.text())
    dialog.reject()


def test_a_course_can_be_deleted(window, settings, answer):
    for course in ("Physics", "Law"):
        settings.put("glossaries", course, "mass = 質量")
    settings["course"] = "Physics"
    answer("Delete")
    (page := window.pages["live"]).edit_glossary().delete.click()
    assert list(settings["glossaries"]) == ["Law"] and page.course.findData("Physics") == -1


def test_a_crashed_engine_is_reported_and_can_be_started_again(window, until):
    controls = window.pages["live"].controls
    controls.picker.setCurrentIndex(controls.picker.findText("Demo", Qt.MatchFlag.MatchStartsWith))
    controls.start.click()
    until(lambda: window.session.state == "listening")
    for child in psutil.Process().children():
        if child.status() != psutil.STATUS_ZOMBIE and "app.service" in child.cmdline():
            child.kill()
    until(lambda: "stopped unexpectedly" in controls.feedback.message.text())
    assert window.session.overlay.isVisible() and "stopped unexpectedly" in window.session.overlay.status[1]
    controls.start.click()
    until(lambda: window.session.lines.lines)


def test_recordings(window, until, qtbot, answer, clip, tmp_path):
    page = window.visit("recordings")
    view, player = page.lecture, page.lecture.player
    drop(page, clip, tmp_path / "gone.mp3", DEMO_LECTURE)
    page.recordings[2].call.cancel()
    until(lambda: not page.busy)
    assert [each.item.text().split()[-1] for each in page.recordings] == ["sentences", "Failed", "Stopped"]

    last = len(view.lines.lines) - 1
    cell = view.transcript.visualRect(view.lines.index(last)).center()
    qtbot.mouseClick(view.transcript.viewport(), Qt.MouseButton.LeftButton, pos=cell)
    player.play.click()
    until(lambda: player.playing and player.media.position() > 0)
    assert player.media.position() > 8000 and "パターン" in player.caption.text()
    player.play.click()

    for row in range(last):
        view.lines.change(row, important=False)
    player.key_points.setChecked(True)
    player.seek(0)
    positions = []
    player.media.positionChanged.connect(positions.append)
    player.play.click()
    until(lambda: player.media.position() > 8000)
    assert not any(1500 < position < 8000 for position in positions)
    player.play.click()

    view.transcript.selectRow(0)
    answer("The cat is <b>black</b>.")
    view.edit.click()
    view.key_point.click()
    until(lambda: "猫" in stored()[0].japanese)
    assert stored()[0].important

    (notes := tmp_path / "ノート.md").write_text("mine")
    dialog = view.open_export()
    answer("Cancel")
    dialog.save(notes)
    assert notes.read_text() == "mine"
    answer("Replace")
    dialog.save(notes.with_suffix(""))
    until(lambda: not dialog.isVisible())
    assert "猫" in notes.read_text(encoding="utf-8")


def test_text(window, until, qapp, tmp_path):
    page = window.visit("text")
    source = "😀 Okay.\r\n\r\nPhotosynthesis is the process by which green plants turn\r\n"
    source += "light into chemical energy. Right. Hmm.\r\n"
    (path := tmp_path / "資料.txt").write_bytes(source.encode("utf-16"))
    drop(page, path)
    until(lambda: page.japanese.toPlainText())
    point = "Photosynthesis is the process by which green plants turn light into chemical energy."
    highlighted = page.source.extraSelections()
    assert point in [each.cursor.selectedText() for each in highlighted]
    assert point in page.english.toPlainText() and "エネルギー" in page.japanese.toPlainText()
    apply_theme(qapp, "dark")
    assert all(each.format.background().color().lightnessF() < 0.5 for each in page.source.extraSelections())
    page.source.insertPlainText("x")
    assert page.source.extraSelections() == []


def test_a_cancel_that_comes_too_late_for_the_worker_still_counts(window, until, settings, tmp_path):
    page, texts, answers = window.visit("text"), window.context.texts, []
    (path := tmp_path / "a.txt").write_text("cat = 猫")
    page.source.setPlainText("Mine.")
    dialog = window.pages["live"].edit_glossary()
    dialog.terms.setPlainText("dog = 犬")
    texts.call("texts.read", path, done=lambda _: (page.feedback.cancel.click(), dialog.reject()))
    page.open_files([path])
    dialog.save.click()
    texts.call("texts.read", path, done=answers.append)
    until(lambda: answers)
    assert page.source.toPlainText() == "Mine." and page.feedback.isHidden() and settings["glossaries"] == {}


def test_a_long_paste_arrives_whole_in_short_paragraphs_and_is_undone_in_one_step(window, until, qapp):
    page, text = window.visit("text"), "Plants need water 😀 and light. " * 6000
    page.source.setPlainText("Mine.")
    qapp.clipboard().setText(text)
    page.source.paste()
    assert not page.run.isEnabled()
    until(page.run.isEnabled)
    assert page.source.toPlainText().replace("light.\n", "light. ") == f"{text}Mine." and page.source.blockCount() > 3
    page.source.undo()
    assert page.source.toPlainText() == "Mine."
    page.source.replace("")
    assert not page.source.toPlainText() and not page.run.isEnabled()


def test_library(window, until, answer):
    library = Library()
    lines = [Line(n, f"Sentence {n}.", n, n + 1, "行列の階数です。" if n == 4000 else "文です。") for n in range(5000)]
    library.put_many(library.create("<h1>Algebra</h1>"), lines)
    page = window.visit("library")
    page.search.setText("階数")
    until(lambda: page.tree.topLevelItemCount() and "階数" in page.tree.topLevelItem(0).child(0).text(0))
    page.tree.setCurrentItem(page.tree.topLevelItem(0).child(0))
    until(lambda: page.current)
    view = page.lecture.transcript
    assert view.viewport().rect().contains(view.visualRect(view.lines.index(4000)).center())
    assert all(each.textFormat() == Qt.TextFormat.PlainText for each in window.findChildren(QLabel))

    answer("線形代数")
    page.rename.click()
    until(lambda: page.name.text() == "線形代数")
    page.search.clear()
    answer("数学")
    page.file_away.click()
    until(lambda: page.tree.topLevelItem(0).text(0) == "数学")
    assert view.currentIndex().row() == 4000
    answer("Delete")
    page.delete.click()
    until(lambda: page.tree.topLevelItem(0).text(0) == "No lectures yet")
    assert library.lectures() == []


def test_settings_take_effect_at_once_and_an_address_with_a_key_is_not_saved(window, until, private_home):
    dialog, width = window.visit("settings"), window.session.overlay.width()
    dialog.controls["font_size"].setValue(40)
    assert window.session.overlay.width() > width and Settings()["font_size"] == 40
    dialog.translator.setText("http://127.0.0.1/v1?key=secret")
    dialog.translator.editingFinished.emit()
    until(lambda: "YOTEN_API_KEY" in dialog.feedback.message.text())
    assert "secret" not in (private_home / "settings.ini").read_text(encoding="utf-8")
    window.context.settings["translator"] = "http://127.0.0.1:9/v1"
    dialog.translator.setText("builtin")
    dialog.translator.editingFinished.emit()
    assert Settings()["translator"] == ""  # withdrawn before the new one is checked
    until(lambda: Settings()["translator"] == "builtin")
    dialog.reject()


def test_damaged_settings_fall_back_on_the_defaults(qapp, private_home):
    (private_home / "settings.ini").write_bytes(b"[General]\nfont_size=-3\nlines={\nopacity=20\n\xff\x00")
    assert [Settings()[name] for name in ("font_size", "lines", "opacity")] == [28, 3, 20]


def test_a_plot_summary_streams_in_with_a_colour_for_each_character(window, until, plot, bart_folder):
    page, drafts = window.visit("text"), []
    page.english.textChanged.connect(lambda: drafts.append(page.english.toPlainText()))
    page.source.setPlainText(f"😀 {plot}")
    page.method.setCurrentIndex(page.method.findData("abstractive"))
    page.run.click()
    until(lambda: page.japanese.toPlainText())
    assert len(set(drafts)) > 10 and "Marta" in drafts[-1] and "Marta" in [chip.text() for chip in page.names]
    marked = page.source.extraSelections()
    colours = {(each.cursor.selectedText(), each.format.background().color().name()) for each in marked}
    marta, daniel = ({colour for text, colour in colours if text == name} for name in ("Marta", "Daniel"))
    assert len(marta) == len(daniel) == 1 and marta != daniel and ("She", *marta) in colours


def test_closing_the_window_in_mid_sentence_keeps_the_words_so_far(window, until):
    session, drafts = window.session, []
    session.happened.connect(lambda event: isinstance(event, Provisional) and drafts.append(event.text))
    session.start(Input("file", str(DEMO_LECTURE.resolve())), replace(window.context.options(), provisional=True))
    until(lambda: any("Today" in draft for draft in drafts))
    window.close()
    until(lambda: Library().lectures() and Library().lectures()[0].finished)
    assert "Today" in " ".join(line.text for line in stored())


def test_subtitles_go_to_their_own_recording_and_the_live_slider_has_no_say(window, until, settings, tmp_path):
    settings["amount"], page = 4, window.visit("recordings")
    (captions := tmp_path / "week1.2.srt").write_text("1\n00:00:01,000 --> 00:00:03,000\nOkay, um, right.\n")
    drop(page, tmp_path / "week1.mp4", tmp_path / "week1.2.mp4", captions)
    until(lambda: not page.busy)
    assert [each.captions for each in page.recordings] == [None, captions]
    assert [line.important for line in page.recordings[1].lines.lines] == [False]
