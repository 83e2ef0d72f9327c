import json
import os
import signal
import subprocess
import sys

import pysubs2
import pytest

from assets.paths import DEMO_LECTURE

SCRIPT = DEMO_LECTURE.with_suffix(".txt")


@pytest.fixture
def models(speech_model):
    return ["--asr-model", speech_model, "--translator", "builtin"]


def objects(result):
    assert result.returncode == 0, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_live_prints_the_documented_lines_without_torch_qt_or_the_network(yoten, clip, models, serve):
    visits = []
    result = yoten(
        "live",
        "--play",
        clip,
        "--no-overlay",
        "--jsonl",
        *models,
        PYTHONPROFILEIMPORTTIME="1",
        HF_ENDPOINT=serve(visits.append),
    )
    sentences = {line["index"]: line for line in objects(result) if line["type"] == "sentence"}
    subtitles = [line for line in objects(result) if line["type"] == "subtitle"]
    assert list(sentences) == list(range(len(sentences))) and 0 < len(subtitles) < len(sentences)
    for subtitle in subtitles:
        sentence = sentences[subtitle["index"]]
        assert (
            sentence["start"] < sentence["end"] < sentence["emitted_at"] <= subtitle["emitted_at"]
            and subtitle["japanese"]
        )
    imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert "onnxruntime" in imported and not imported & {"torch", "transformers", "PySide6"} and not visits


@pytest.mark.skipif(os.name == "nt", reason="signals")
def test_ctrl_c_ends_the_demo_cleanly(models):
    command = [sys.executable, "-m", "app", "demo", "--no-overlay", "--all", *models]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding="utf-8") as process:
        assert process.stdout.readline().startswith("[00:00]")
        process.send_signal(signal.SIGINT)
        errors = process.communicate(timeout=30)[1]
    assert process.returncode == 0 and "synthetic" in errors and "Traceback" not in errors


def test_subtitle_writes_a_file_and_never_silently_replaces_one(yoten, clip, models, tmp_path):
    output = tmp_path / "字幕 1.srt"
    assert yoten("subtitle", clip, "-o", output, "--language", "both", *models).returncode == 0
    last, written = pysubs2.load(str(output))[-1], output.read_bytes()
    assert "パターン" in last.text and "patterns" in last.text and 8500 < last.start < 10_000
    again = yoten("subtitle", clip, "-o", output, *models)
    assert again.returncode == 1 and "--overwrite" in again.stderr and output.read_bytes() == written


def test_one_bad_recording_does_not_stop_the_others(yoten, clip, models, tmp_path):
    result = yoten("subtitle", tmp_path / "gone.mp3", clip, "-o", tmp_path, "--format", "vtt", *models)
    assert result.returncode == 1 and "gone.mp3" in result.stderr
    assert (tmp_path / f"{clip.stem}.ja.vtt").read_text(encoding="utf-8").startswith("WEBVTT")


def test_translate_gives_one_line_for_each_line(yoten):
    lines = yoten(
        "translate", "-", "--translator", "builtin", stdin="I like cats. I like dogs.\n\nもう日本語です。\n...\n"
    ).stdout
    first, *rest = lines.split("\n")
    assert "猫" in first and "犬" in first and rest == ["", "もう日本語です。", "...", ""]


@pytest.mark.parametrize(
    "options", [[], ["--live"], ["--method", "classifier"], ["--method", "mmr", "--vectors", "frequency"]]
)
def test_summarize_numbers_the_lines_that_it_chose(yoten, options):
    (summary,) = objects(yoten("summarize", SCRIPT, "--lines", "--jsonl", "--ratio", "0.4", *options))
    lines = SCRIPT.read_text(encoding="utf-8").splitlines()
    assert summary["summary"] == " ".join(lines[n] for n in summary["selected"]) and 4 < len(summary["selected"]) < 15


def test_a_summary_can_come_in_japanese(yoten):
    result = yoten(
        "summarize",
        "-",
        "--sentences",
        "1",
        "--japanese",
        "--translator",
        "builtin",
        stdin="Okay. Water boils at 100 degrees. Right.",
    )
    assert "100" in result.stdout and "度" in result.stdout and len(result.stdout.splitlines()) == 1


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        (["live", "--play", "gone.wav", "--no-overlay"], "Check the name"),
        (["subtitle", "run.py"], "run.py"),
        (["subtitle", DEMO_LECTURE, "-o", "out.doc"], ".srt"),
        (["subtitle", DEMO_LECTURE, "--translator", "builtin"], "models import"),
        (["summarize", "gone.txt"], "gone.txt"),
        (["summarize", SCRIPT, "--sentences", "0"], "at least one"),
        (["summarize", SCRIPT, "--live", "--words", "50"], "ratio"),
        (["translate", SCRIPT, "--translator", "docs and more"], "neither a folder"),
        (["translate", SCRIPT, "--translator", "http://me:secret@127.0.0.1/v1"], "YOTEN_API_KEY"),
        (["models", "remove", "a/b"], "not installed"),
    ],
)
def test_a_failure_is_one_plain_message(yoten, hub, arguments, advice):
    hub.status = 403
    result = yoten(*arguments)
    (message,) = [line for line in result.stderr.splitlines() if not line.endswith("...")]
    assert result.returncode == 1 and not result.stdout and advice in message and "secret" not in message


@pytest.mark.parametrize(
    ("command", "unit", "count", "limit"),
    [
        ("summarize", "word\n", 2_000_001, "10 MB"),
        ("translate", "word ", 100_001, "500,000"),
        ("translate", "a", 2001, "2,000"),
    ],
)
def test_standard_input_beyond_a_limit_is_refused(yoten, command, unit, count, limit):
    result = yoten(command, "-", "--translator", "builtin", stdin=unit * count)
    assert result.returncode == 1 and "standard input" in result.stderr and limit in result.stderr


def test_doctor_runs_the_bundled_models(yoten, hub):
    result = yoten("doctor")
    assert "ok   Selection" in result.stdout and "試験" in result.stdout and result.returncode == 0
