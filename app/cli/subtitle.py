"""yoten subtitle."""

from argparse import Namespace
from pathlib import Path

from app.cli.shared import options_of
from app.cli.terminal import terminal
from app.exports import writing
from app.pipeline.events import Event
from app.pipeline.recording import RecordingJob
from assets.errors import YotenError


def subtitle(arguments: Namespace) -> int:
    """One bad file does not stop the others."""
    outputs = [_output_for(path, arguments) for path in arguments.files]
    named = [output.resolve() for output in outputs if output]
    if len(set(named)) < len(named):
        raise YotenError(
            "Two of these would be written to the same file. Give -o a folder, and the files different names."
        )
    if set(named) & {path.resolve() for path in arguments.files}:
        raise YotenError("The output would replace one of the inputs. Choose another name.")

    def report(event: Event) -> None:
        terminal.report_as_json(event, file=str(path)) if arguments.jsonl else terminal.report(event)

    everything = arguments.ratio == 1  # also of the part that an interrupted run had already thinned
    job, failures = RecordingJob(options_of(arguments), report), 0
    for path, output in zip(arguments.files, outputs, strict=True):
        try:
            if output and output.exists() and not arguments.overwrite:
                raise YotenError(f"{output} already exists. Choose another name, or add --overwrite.")
            if output:
                writing.check_destination(output, arguments.overwrite)
            transcript = job.run(path)
            if output:
                writing.export(transcript, output, arguments.language, everything, overwrite=arguments.overwrite)
                shown = sum(everything or line.important for line in transcript.lines)
                terminal.say(f"Wrote {output}: {shown} of {len(transcript.lines)} sentences.")
            elif not arguments.jsonl:
                terminal.result(
                    writing.render(transcript, f".{arguments.format}", arguments.language, everything).rstrip("\n")
                )
        except YotenError as error:
            terminal.say(f"yoten: {error}")
            failures += 1
    return min(failures, 1)


def _output_for(path: Path, arguments: Namespace) -> Path | None:
    """None for standard output. Several files with no -o are each written beside their recording."""
    name = f"{path.stem}.{'ja-en' if arguments.language == 'both' else arguments.language}.{arguments.format}"
    output: Path | None = arguments.output
    if output:
        return output / name if output.is_dir() else output
    return path.parent / name if len(arguments.files) > 1 and not arguments.jsonl else None
