"""python -m training.translator train|export"""

import argparse
from pathlib import Path

from training.translator.export import export
from training.translator.train import train

parser = argparse.ArgumentParser(prog="python -m training.translator")
commands = parser.add_subparsers(required=True)
command = commands.add_parser("train", help="train, or resume from WORK")
command.add_argument("data", type=Path, help="folder of english<TAB>japanese .tsv.xz files")
command.add_argument("work", type=Path, help="folder for checkpoints")
command.add_argument("--steps", type=int, default=12_000)
command.add_argument("--finish-steps", type=int, default=4_000, help="the last steps, which decay the rate")
command.add_argument("--start-from", type=Path, help="an exported model to continue from")
command.set_defaults(run=train)
command = commands.add_parser("export", help="write WORK's averaged weights as a Yoten translator")
command.add_argument("data", type=Path)
command.add_argument("work", type=Path)
command.add_argument("output", type=Path)
command.set_defaults(run=export)
arguments = vars(parser.parse_args())
arguments.pop("run")(**arguments)
