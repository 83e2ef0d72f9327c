"""yoten summarize, translate and glossary."""

import sys
from argparse import Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from app.cli.shared import glossary_of
from app.cli.terminal import terminal
from app.documents import reading
from app.documents.opening import LARGEST_TEXT, check_translatable
from assets.errors import YotenError

if TYPE_CHECKING:
    from app.translation.translator import Translator

_STANDARD_INPUT = "standard input"


def summarize(arguments: Namespace) -> None:
    from summarizer import abstractive, extractive
    from summarizer.interface import Request

    writes = arguments.method == "abstractive"
    if arguments.importance_model if writes else arguments.checkpoint:
        raise YotenError("--checkpoint is for the abstractive method, and --importance-model for the others.")
    summarize_all = abstractive.summarize_all if writes else extractive.summarize_all
    request = Request(
        method=arguments.method,
        ratio=arguments.ratio,
        sentences=arguments.sentences,
        words=arguments.words,
        live=arguments.live,
        vectors=arguments.vectors,
        neighbours=not arguments.no_context,
        model=arguments.checkpoint or arguments.importance_model,
    )
    texts = [_lines(name) if arguments.lines else _prose(name) for name in arguments.files]
    translator = _translator(arguments) if arguments.japanese else None
    for name, summary in zip(arguments.files, summarize_all(texts, request, terminal.progress), strict=True):
        lines = translator.translate_all(summary.chosen) if translator else summary.chosen
        if not lines:
            terminal.say(f"Nothing was selected from {name}." if any(summary.sentences) else f"{name} holds no text.")
        if arguments.jsonl:
            english = {"english": summary.text} if translator and not summary.japanese else {}
            text = "".join(lines) if translator else summary.text
            terminal.json(file=name, summary=text, **({} if writes else {"selected": summary.selected}), **english)
        elif lines:
            terminal.result("\n".join([f"# {name}", *lines, ""] if len(texts) > 1 else lines))


def translate(arguments: Namespace) -> None:
    lines = _lines(arguments.file)
    check_translatable(lines, _STANDARD_INPUT if arguments.file == "-" else arguments.file)
    translator = _translator(arguments)
    for batch in translator.in_batches(lines, terminal.progress):
        terminal.result("\n".join(batch))


def glossary(arguments: Namespace) -> None:
    from app.glossary.files import format_glossary

    if not (found := glossary_of(arguments.glossary)).terms:
        raise YotenError(f"No terms were found in {arguments.glossary.name}.")
    terminal.result(format_glossary(found).rstrip("\n"))


def _translator(arguments: Namespace) -> "Translator":
    from app.translation.choice import open_translator
    from assets.runtime import cores

    return open_translator(
        arguments.translator, glossary_of(arguments.glossary), terminal.progress, terminal.say, cores()
    )


def _standard_input() -> str:
    return reading.decode(sys.stdin.buffer.read(LARGEST_TEXT + 1), _STANDARD_INPUT)


def _lines(name: str) -> list[str]:
    text = _standard_input() if name == "-" else reading.read_plain(Path(name))
    return text.removesuffix("\n").split("\n") if text else []


def _prose(name: str) -> str:
    return reading.plain_prose(_standard_input(), _STANDARD_INPUT) if name == "-" else reading.read_text(Path(name))
