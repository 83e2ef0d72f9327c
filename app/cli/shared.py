"""Turn the options that several subcommands take into what the pipeline wants."""

from argparse import Namespace
from pathlib import Path

from app.cli.terminal import terminal
from app.glossary.terms import Glossary
from app.pipeline.options import Options


def glossary_of(path: Path | None) -> Glossary:
    if not path:
        return Glossary()
    from app.glossary.files import read_glossary

    glossary = read_glossary(path)
    for problem in glossary.problems:
        terminal.say(f"{path.name}: {problem}")
    return glossary


def options_of(arguments: Namespace) -> Options:
    return Options(
        speech_model=arguments.asr_model,
        translator=arguments.translator,
        importance_model=arguments.importance_model,
        glossary=glossary_of(arguments.glossary),
        ratio=arguments.ratio,
        reading_speed=arguments.reading_speed,
        course=arguments.course,
        store=not arguments.no_library,
    )
