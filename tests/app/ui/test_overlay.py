import json
import os
import subprocess
import sys

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QImage, QPainter

from app.ui.overlay import Overlay
from app.ui.settings import Settings
from app.ui.subtitle_painter import Look, picture, rows
from app.ui.subtitle_stack import Subtitle
from assets.paths import BUNDLED

TEXT = "教師あり学習では、すべての例に正解が付いています。"
on_x11 = pytest.mark.skipif(sys.platform != "linux", reason="drives a real pointer with xdotool")


@pytest.fixture
def overlay(qtbot, settings):
    qtbot.addWidget(overlay := Overlay(settings))
    overlay.open()
    qtbot.waitUntil(overlay.windowHandle().isExposed)
    return overlay


def drag(qtbot, start, shift):
    end = start + shift
    for step in (f"mousemove {start.x()} {start.y()}", "mousedown 1", f"mousemove {end.x()} {end.y()}", "mouseup 1"):
        subprocess.run(["xdotool", *step.split()], check=True)
        qtbot.wait(80)


def test_it_is_frameless_on_top_and_never_focused(overlay, qapp):
    kind = Qt.WindowType
    assert all(overlay.windowFlags() & flag for flag in (kind.FramelessWindowHint, kind.WindowStaysOnTopHint))
    overlay.add(Subtitle(TEXT))
    qapp.processEvents()
    assert qapp.focusWindow() is not overlay.windowHandle()


def test_text_is_outlined_and_does_not_change_when_more_arrives(overlay):
    overlay.add(Subtitle(TEXT))
    before, bottom = overlay.grab().toImage(), overlay.geometry().bottom()
    colours = {before.pixelColor(x, 25).getRgb() for x in range(before.width())}
    assert {(255, 255, 255, 255), (0, 0, 0, 255)} <= colours
    overlay.add(Subtitle("次の文です。"))
    text_area = before.rect().adjusted(0, 0, 0, -30)
    assert overlay.grab().toImage().copy(text_area) == before.copy(text_area)
    assert overlay.geometry().bottom() == bottom and overlay.height() > before.height()


@pytest.mark.parametrize("slide", ["white", "black", "gray"])
def test_text_stands_out_on_any_slide_even_with_no_backing(settings, slide):
    settings["opacity"] = 0
    subtitle = picture(Subtitle(TEXT), Look.of(settings, 1280), 1.0)
    (seen := QImage(subtitle.size(), QImage.Format.Format_RGB32)).fill(QColor(slide))
    with QPainter(seen) as painter:
        painter.drawPixmap(0, 0, subtitle)
    shades = "".join(
        "#" if (lightness := seen.pixelColor(x, 25).lightness()) < 40 else "o" if lightness > 215 else ""
        for x in range(seen.width())
    )
    assert shades.count("#o") >= 10  # light strokes with a dark edge


def test_long_text_and_markup_are_drawn_whole(settings):
    look, text = Look.of(settings, 1280), f"<b>{TEXT * 8}</b>{{\\an8}}-->"
    lines = rows(Subtitle(text), look)
    assert "".join(line for line, _ in lines) == text
    assert all(QFontMetricsF(font).horizontalAdvance(line) <= look.width for line, font in lines)


def test_a_high_dpi_screen_gets_more_pixels(settings):
    plain, sharp = (picture(Subtitle(TEXT), Look.of(settings, 1280), ratio) for ratio in (1.0, 2.0))
    assert sharp.width() == 2 * plain.width() and sharp.deviceIndependentSize().width() == plain.width()


def test_the_largest_text_still_fits_the_screen(overlay, settings):
    settings["font_size"], settings["characters"] = 72, 48
    overlay.add(Subtitle(TEXT))
    assert overlay.screen().geometry().contains(overlay.geometry())


@on_x11
def test_it_can_be_dragged_and_remembers_its_place(qtbot, overlay):
    overlay.add(Subtitle(TEXT * 2))
    corner = overlay.geometry().bottomLeft()
    drag(qtbot, overlay.geometry().center(), shift := QPoint(-100, -200))
    assert overlay.geometry().bottomLeft() == corner + shift
    qtbot.addWidget(again := Overlay(Settings()))
    assert again.geometry().bottomLeft() == corner + shift


DRAG_AND_REPORT = """
import sys
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from app.ui.application import start
from app.ui.overlay import Overlay
application, context = start()
(overlay := Overlay(context.settings)).open()
if target := list(map(int, sys.argv[1:])):
    QTest.mousePress(overlay, Qt.MouseButton.LeftButton, pos=QPoint(1, 1))
    QTest.mouseMove(overlay, overlay.mapFromGlobal(QPoint(*target) + QPoint(1, 1)))
    QTest.mouseRelease(overlay, Qt.MouseButton.LeftButton, pos=QPoint(1, 1))
print(overlay.x(), overlay.y())
"""


def test_each_screen_has_its_own_place(tmp_path):
    def start_with(names, *drag_to):
        size = {"y": 0, "width": 1600, "height": 900}
        screens = [{"name": name, "x": 1600 * n, **size} for n, name in enumerate(names)]
        (tmp_path / "screens.json").write_text(json.dumps({"screens": screens}))
        platform = {"QT_QPA_PLATFORM": "offscreen:configfile=screens.json", "PYTHONPATH": str(BUNDLED.parents[1])}
        command = [sys.executable, "-c", DRAG_AND_REPORT, *map(str, drag_to)]
        return tuple(map(int, subprocess.check_output(command, cwd=tmp_path, env=os.environ | platform).split()))

    assert start_with(["laptop", "projector"], 100, 200) == (100, 200)
    assert start_with(["laptop", "projector"], 2000, 500) == (2000, 500)
    assert start_with(["laptop"]) == (100, 200)
    assert start_with(["laptop", "projector"]) == (2000, 500)


@on_x11
def test_clicks_can_pass_through_and_come_back(qtbot, overlay):
    overlay.add(Subtitle(TEXT * 4))
    for through in (True, False):
        overlay.set_click_through(through)
        qtbot.wait(100)
        corner = overlay.geometry().bottomLeft()
        drag(qtbot, overlay.geometry().center(), QPoint(50, -50))
        assert overlay.isVisible() and (overlay.geometry().bottomLeft() == corner) == through


def test_the_live_command_draws_subtitles_and_exits_with_the_file(qapp, yoten, clip, speech_model):
    result = yoten("live", "--play", clip, "--jsonl", "--asr-model", speech_model, "--translator", "builtin")
    subtitles = [event for event in map(json.loads, result.stdout.splitlines()) if event["type"] == "subtitle"]
    assert result.returncode == 0 and "パターン" in subtitles[-1]["japanese"] and "Traceback" not in result.stderr


def test_the_live_command_with_an_overlay_fails_plainly(qapp, yoten):
    result = yoten("live", "--play", "gone.wav")
    assert result.returncode == 1 and "no file at gone.wav" in result.stderr and "Traceback" not in result.stderr
