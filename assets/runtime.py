"""Open an ONNX model the way every stage wants it."""

import os
from pathlib import Path

import psutil

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # or the import itself makes a device id and starts an uploader

import onnxruntime
from onnxruntime import InferenceSession

__all__ = ["InferenceSession", "cores", "open_session"]


def cores() -> int:
    """How many to use: real ones that this process may run on, and few enough to leave a laptop usable."""
    allowed = len(psutil.Process().cpu_affinity()) if hasattr(psutil.Process, "cpu_affinity") else 4
    return int(min(psutil.cpu_count(logical=False) or 1, allowed, 4))


def open_session(path: Path, threads: int = 1, arena: bool = True) -> InferenceSession:
    onnxruntime.disable_telemetry_events()  # Windows' own tracing
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.enable_cpu_mem_arena = arena
    options.log_severity_level = 4
    options.enable_mem_pattern = False  # a plan is kept for every input shape, and ours never repeat
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    options.add_session_config_entry("session.x64quantprecision", "1")  # without VNNI, the quick int8 sums overflow
    return InferenceSession(path, options, providers=["CPUExecutionProvider"])
