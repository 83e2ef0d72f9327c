import os
import subprocess
import sys

import numpy as np
import onnx
import pytest

from assets.paths import BUNDLED
from assets.runtime import open_session

MODEL = BUNDLED / "importance" / "context.onnx"


def test_models_run_on_the_cpu_whatever_else_is_installed():
    assert open_session(MODEL).get_providers() == ["CPUExecutionProvider"]


def test_the_runtime_keeps_no_telemetry(tmp_path):
    settings = {name: value for name, value in os.environ.items() if not name.startswith(("ORT_", "XDG_"))}
    script = f"from assets.runtime import open_session; open_session({str(MODEL)!r})"
    subprocess.run([sys.executable, "-c", script], env=settings | {"HOME": str(tmp_path)}, check=True)
    assert not list(tmp_path.iterdir())


def test_large_int8_products_add_up_exactly(tmp_path):
    """Only a processor with AVX2 and no VNNI can fail this."""
    model = onnx.parser.parse_model("""
        <ir_version: 9, opset_import: ["" : 18, "com.microsoft" : 1]>
        sums (float[1, 64] x) => (float[1, 1] y) <float step = {1}>
        { y = com.microsoft.DynamicQuantizeMatMul(x, w, step) }
    """)
    model.graph.initializer.append(onnx.numpy_helper.from_array(np.full((64, 1), 127, np.int8), "w"))
    onnx.save(model, path := tmp_path / "sums.onnx")
    (total,) = open_session(path).run(None, {"x": np.ones((1, 64), np.float32)})
    assert total.item() == pytest.approx(64 * 127)
