"""Time each quick command from launch to exit, on a small input and on one ten times as large."""

import argparse
import ctypes
import json
import lzma
import os
import textwrap
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

import docx
import pypdfium2
import pysubs2

from app.documents.reading import read_text
from app.exports.writing import EXTENSIONS
from benchmarks.measure import YOTEN, measure, report
from summarizer.splitting import split_sentences

FIXED = ("--help", "devices", "models", "doctor")
SIZED = (  # in.* are the inputs
    "summarize in.txt",
    "summarize in.txt --method classifier",
    "summarize in.txt --method mmr",
    "summarize in.txt --method mmr --vectors frequency",
    "summarize in.txt --live",
    "summarize in.txt --japanese --translator builtin",
    "summarize in.pdf",
    "summarize in.docx",
    "summarize in.ja.txt",
    "translate in.txt --translator builtin",
    *(f"subtitle in.srt --format {extension[1:]} --translator builtin" for extension in EXTENSIONS),
)


def write_pdf(text: str, path: Path) -> None:
    rows, document, raw = textwrap.wrap(text, 90), pypdfium2.PdfDocument.new(), pypdfium2.raw
    for first in range(0, len(rows), 50):
        page = document.new_page(595, 842)
        for n, row in enumerate(rows[first : first + 50]):
            line = raw.FPDFPageObj_NewTextObj(document, b"Helvetica", 10)
            letters = ctypes.create_string_buffer(f"{row}\0".encode("utf-16-le"))
            raw.FPDFText_SetText(line, ctypes.cast(letters, raw.FPDF_WIDESTRING))
            raw.FPDFPageObj_Transform(line, 1, 0, 0, 1, 40, 800 - 15 * n)
            raw.FPDFPage_InsertObject(page, line)
        page.gen_content()
    document.save(path)


def write_inputs(sentences: list[str], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "in.txt").write_text("\n".join(sentences), encoding="utf-8")
    write_pdf(" ".join(sentences), folder / "in.pdf")
    word, cues, clock = docx.Document(), pysubs2.SSAFile(), 0
    for sentence in sentences:
        word.add_paragraph(sentence)
        cues.append(pysubs2.SSAEvent(clock, clock := clock + 65 * len(sentence), text=sentence))  # 160 words a minute
    word.save(str(folder / "in.docx"))
    cues.save(str(folder / "in.srt"))


def timed(command: str, folder: Path) -> dict[str, float]:
    if "in.ja.txt" in command and not (japanese := folder / "in.ja.txt").exists():
        translation = measure([*YOTEN, "translate", folder / "in.txt", "--translator", "builtin"])
        japanese.write_text(translation.output, encoding="utf-8")
    arguments = [folder / word if word.startswith("in.") else word for word in command.split()]
    before = os.times()  # the samples that `measure` takes are too coarse for runs of under a second
    with TemporaryDirectory() as home:
        run = measure([*YOTEN, *arguments], YOTEN_HOME=home)
    return {"s": run.seconds, "cpu_s": sum(os.times()[2:4]) - sum(before[2:4]), "peak_mb": round(run.peak_mb)}


parser = argparse.ArgumentParser(prog="python -m benchmarks.commands", description=__doc__)
parser.add_argument("source", type=Path, help="SHARED, the folder with data/importance; or an English document")
parser.add_argument("work", type=Path, help="for the inputs; use another for each source")
parser.add_argument("--sentences", type=int, default=300, help="in the small input")
parser.add_argument("--only", nargs="+", default=[""], metavar="TEXT", help="the commands that hold any of these")
options = parser.parse_args()
if options.source.is_dir():
    with lzma.open(options.source / "data" / "importance" / "whole-lectures.jsonl.xz") as lectures:
        spoken = list(
            islice((each for row in lectures for each in json.loads(row)["sentences"]), 10 * options.sentences)
        )
else:
    spoken = split_sentences(read_text(options.source))[: 10 * options.sentences]
if len(spoken) < 10:
    parser.error("the source needs at least ten sentences")
counts = (len(spoken) // 10, len(spoken))
for count in counts:
    write_inputs(spoken[:count], options.work / str(count))
for command in (command for command in FIXED + SIZED if any(text in command for text in options.only)):
    for count in counts if command in SIZED else (0,):
        report(f"{command}, {count} sentences" if count else command, timed(command, options.work / str(count)))
