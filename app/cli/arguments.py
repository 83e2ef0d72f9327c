"""The command line's grammar."""

import argparse
import math
from pathlib import Path
from typing import get_args

from assets.catalogue import Kind


def _positive(text: str) -> float:
    try:
        if 0 < float(text) < math.inf:
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"give a number above 0, not {text}")


def _ratio(text: str) -> float:
    if _positive(text) > 1:
        raise argparse.ArgumentTypeError(f"give a share of at most 1, not {text} (for 30%, give 0.3)")
    return float(text)


def _translation(command: argparse.ArgumentParser) -> None:
    command.add_argument("--translator", default="", metavar="builtin|ID|FOLDER|URL", help="in place of the default")
    command.add_argument("--glossary", type=Path, metavar="FILE", help="CSV, TSV or xlsx terms, or PDF or PPTX slides")


def _importance(command: argparse.ArgumentParser) -> None:
    command.add_argument("--importance-model", type=Path, metavar="FOLDER", help="one that you retrained")


def _pipeline(command: argparse.ArgumentParser) -> None:
    amount = command.add_mutually_exclusive_group()
    amount.add_argument("--all", dest="ratio", action="store_const", const=1.0, help="show every sentence")
    amount.add_argument("--ratio", type=_ratio, metavar="R", help="show this share of the words")
    amount.add_argument("--reading-speed", type=_positive, metavar="N", help="Japanese characters a second (7)")
    command.add_argument("--asr-model", default="", metavar="ID|FOLDER", help="a Whisper size, hub id or folder")
    _translation(command)
    _importance(command)
    command.add_argument("--course", default="", metavar="NAME", help="file the lecture under this course")
    command.add_argument("--no-library", action="store_true", help="store nothing")
    command.add_argument("--jsonl", action="store_true", help="print one JSON object for each event")


def _live(command: argparse.ArgumentParser) -> None:
    command.add_argument("--no-overlay", action="store_true", help="use the terminal alone")
    command.add_argument(
        "--provisional", action=argparse.BooleanOptionalAction, help="the sentence in progress (on with the overlay)"
    )
    _pipeline(command)


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(
        prog="yoten", description="Japanese subtitles for the key points of English lectures. Alone, opens the window."
    )
    top.add_argument("--version", action="store_true", help="print the version")
    commands = top.add_subparsers(dest="command", metavar="COMMAND")

    def add(name: str, purpose: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=purpose, description=purpose)

    _live(add("demo", "play a short lecture (synthetic voice) through the live pipeline"))

    command = add("live", "subtitle a lecture as it happens")
    command.add_argument("--device", metavar="NAME", help="a microphone from `yoten devices`")
    command.add_argument("--system", action="store_true", help="what the computer plays; with --device, both")
    command.add_argument("--play", type=Path, metavar="FILE", help="feed a file at real speed, and exit at its end")
    command.add_argument("--keep-audio", action="store_true", help="keep the sound with the transcript")
    _live(command)

    command = add("subtitle", "subtitle recordings, or translate English SRT or VTT files")
    command.add_argument("files", nargs="+", type=Path, metavar="FILE")
    command.add_argument(
        "-o", "--output", type=Path, metavar="OUT", help="a .srt .vtt .ass .txt .json .md file, or a folder"
    )
    command.add_argument(
        "--format", choices=("srt", "vtt", "ass", "txt", "json", "md"), default="srt", help="where OUT does not say"
    )
    command.add_argument("--language", choices=("ja", "en", "both"), default="ja")
    command.add_argument("--overwrite", action="store_true", help="replace existing files")
    _pipeline(command)

    command = add("summarize", "summarise English or Japanese text")
    command.add_argument(
        "files", nargs="+", metavar="FILE", help="txt, md, srt, vtt, pdf, docx or pptx; - for standard input"
    )
    command.add_argument(
        "--method",
        choices=("hybrid", "mmr", "classifier", "abstractive"),
        default="hybrid",
        help="abstractive retells an English plot in new words",
    )
    length = command.add_mutually_exclusive_group()
    length.add_argument(
        "--ratio", type=_ratio, metavar="R", help="the share of words to keep (0.3; abstractive: about 70 words)"
    )
    length.add_argument("--sentences", type=int, metavar="N")
    length.add_argument("--words", type=int, metavar="N", help="characters, for Japanese")
    command.add_argument("--lines", action="store_true", help="take each line as one sentence")
    command.add_argument("--live", action="store_true", help="decide each sentence from the past alone")
    command.add_argument("--vectors", default="", metavar="frequency|translator|ID|FOLDER", help="for mmr")
    command.add_argument("--no-context", action="store_true", help="for classifier: ignore the neighbouring sentences")
    _importance(command)
    command.add_argument("--checkpoint", type=Path, metavar="FOLDER", help="for abstractive: one that you trained")
    command.add_argument("--japanese", action="store_true", help="translate an English summary")
    _translation(command)
    command.add_argument("--jsonl", action="store_true", help="print one JSON object for each file")

    command = add("translate", "translate English into Japanese, one output line for each input line")
    command.add_argument("file", metavar="FILE", help="- for standard input")
    _translation(command)

    command = add("glossary", "print the terms that Yoten reads from a glossary or finds in slides")
    command.add_argument("glossary", type=Path, metavar="FILE")

    add("devices", "list the audio inputs")
    add("doctor", "check the installation")
    add("shortcut", "add Yoten to the application menu").add_argument("--remove", action="store_true", help="undo it")

    actions = add("models", "list, fetch, import or remove models").add_subparsers(dest="action", metavar="ACTION")
    actions.add_parser("list", help="what is installed (the default)")
    fetch = actions.add_parser("fetch", help="download now, or try a failed download again")
    fetch.add_argument("names", nargs="*", metavar="ID", help="without one, the default models")
    bring = actions.add_parser("import", help="install a model's files from a folder, with no network")
    bring.add_argument("folder", type=Path, metavar="FOLDER")
    bring.add_argument("name", metavar="ID", help="the hub id that the files came from")
    for action in (fetch, bring):
        action.add_argument("--kind", choices=get_args(Kind), help="if the id does not say")
    actions.add_parser("remove", help="delete a model").add_argument("name", metavar="ID")
    return top
