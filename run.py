"""Set Yoten up in .venv if that is needed, then run it: python run.py [ARGS]. `python run.py test` runs every check."""

import ctypes
import hashlib
import os
import platform
import signal
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

if not (3, 11) <= sys.version_info < (3, 15):  # TORCH has no build for a newer one
    sys.exit(
        "Python 3.11〜3.14 が必要です。\nYoten needs Python 3.11 to 3.14. Get it from https://www.python.org/downloads/"
    )

from app import system

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
SCRIPTS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(SCRIPTS / ("python.exe" if os.name == "nt" else "python"))
TORCH = "torch==2.13.0"
CPU_TORCH_INDEX = "https://download.pytorch.org/whl/cpu"
CHECKS = (["ruff", "check"], ["ruff", "format", "--check"], ["lint-imports"], ["mypy"], ["pytest"])


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def succeeds(command: list[str], quietly: bool = False, **settings: str) -> bool:
    """Set-up writes to standard error, so that standard output holds only Yoten's results."""
    output = subprocess.DEVNULL if quietly else sys.stderr
    environment = os.environ | settings
    return not subprocess.call(
        command, stdin=subprocess.DEVNULL, stdout=output, stderr=output, cwd=ROOT, env=environment
    )


def check_machine() -> None:
    """pip would report these only as a missing torch, or not at all."""
    if sys.platform == "darwin" and (platform.machine() != "arm64" or int(platform.release().split(".")[0]) < 23):
        sys.exit(  # Darwin 23 is macOS 14
            "Apple シリコンの Mac、macOS 14 以降、Apple シリコン用の Python が必要です。\n"
            "Yoten needs a Mac with Apple silicon, macOS 14 or newer, and a Python built for Apple silicon."
        )
    if sys.platform == "win32":
        if sysconfig.get_platform() != "win-amd64":
            sys.exit(
                "ARM のパソコンでも、Python は「Windows installer (64-bit)」で入れてください。\n"
                'Install Python with the "Windows installer (64-bit)", on an ARM computer too.'
            )
        try:
            ctypes.CDLL("msvcp140.dll")  # ONNX Runtime needs it, and neither Windows nor Python brings it
        except OSError:
            sys.exit(
                "Microsoft Visual C++ 再頒布可能パッケージをインストールして、もう一度実行してください。\n"
                "Install Microsoft's Visual C++ runtime and try again: https://aka.ms/vs/17/release/vc_redist.x64.exe"
            )


def install_system_packages(testing: bool) -> None:
    missing = system.missing_packages(system.SOUND | system.WINDOW | system.FONT | (system.TESTS if testing else {}))
    if not missing:
        return
    if sys.platform == "linux" and os.geteuid() == 0:
        say(f"Installing {' '.join(missing)}")
        command = system.install_command(missing)
        if command[0] == "apt-get":
            succeeds(["apt-get", "update", "-q"])
            command.insert(2, "--no-install-recommends")
        if succeeds(command, DEBIAN_FRONTEND="noninteractive"):
            return
    say(system.advice(missing))


def install_python_packages(testing: bool) -> None:
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamp = ENVIRONMENT / "yoten-installed"
    ready = stamp.exists() and Path(PYTHON).exists()  # an upgrade of Python can leave its link dangling
    if ready and stamp.read_text() in (f"{wanted} dev", "" if testing else wanted):
        return
    check_machine()
    say("Yoten を準備しています。初回だけ、数分かかります。")
    say("Setting Yoten up. This happens once, and takes a few minutes.")
    pip = [PYTHON, "-m", "pip"]
    if not (Path(PYTHON).exists() and succeeds([*pip, "--version"], quietly=True)):
        venv.create(ENVIRONMENT, with_pip=True, clear=True, symlinks=os.name != "nt")
    install = [*pip, "install", "--no-compile", "--disable-pip-version-check"]  # most of torch is never imported
    if sys.platform == "linux":  # where PyPI's torch brings gigabytes of CUDA that Yoten does not use
        say("Fetching PyTorch's CPU build.")
        cpu_build = ["--no-deps", "--retries", "0", "--timeout", "10", "--index-url", CPU_TORCH_INDEX, TORCH]
        succeeds([*install, *cpu_build], quietly=True)
    if not succeeds([*install, TORCH, "--editable", ".[dev]" if testing else "."]):
        if os.name == "nt" and len(str(ROOT)) > 60:  # torch's longest path takes the rest of Windows' 260 characters
            say("フォルダーを C:\\Yoten などの短い場所に移してください。\nMove this folder to a short path: C:\\Yoten")
        sys.exit(
            "準備に失敗しました。ネットワークとディスクの空きを確認して、もう一度実行してください。\n"
            "The set-up failed, as pip explains above. Check the network and the free disk space, and run this again."
        )
    stamp.write_text(f"{wanted} dev" if testing else wanted)


def main(arguments: list[str]) -> int:
    testing = arguments[:1] == ["test"]
    install_system_packages(testing)
    install_python_packages(testing)
    if testing:
        commands = [
            [str(SCRIPTS / tool), *rest, *(arguments[1:] if tool == "pytest" else [])] for tool, *rest in CHECKS
        ]
        return int(any([subprocess.call(command, cwd=ROOT) for command in commands]))  # noqa: C419 - all must run
    command = [PYTHON, "-P", "-m", "app", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Windows has no exec, and Ctrl-C is for Yoten
    return subprocess.call(command)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit("Stopped. Running this again continues the set-up.")
