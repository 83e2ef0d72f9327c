"""Read the variables of a CTranslate2 `model.bin`, for which that library has no Python call."""

import struct
from pathlib import Path

import ml_dtypes
import numpy as np

_TYPES = (np.float32, np.int8, np.int16, np.int32, np.float16, ml_dtypes.bfloat16)
_OLDEST_VERSION = 4  # the first to store each variable's type


def read_variables(path: Path) -> dict[str, np.ndarray]:
    with path.open("rb") as file:

        def number(code: str) -> int:
            return int(struct.unpack(code, file.read(struct.calcsize(code)))[0])

        def string() -> str:
            return file.read(number("H"))[:-1].decode()

        if number("I") < _OLDEST_VERSION:
            raise ValueError("model.bin is in a format older than CTranslate2 2.0")
        string(), number("I")  # the specification's name and revision
        variables = {}
        for _ in range(number("I")):
            name = string()
            shape = [number("I") for _ in range(number("B"))]
            kind = _TYPES[number("B")]
            variables[name] = np.frombuffer(file.read(number("I")), kind).reshape(shape)
        for _ in range(number("I")):
            alias, name = string(), string()
            for suffix in ("", "_scale"):  # an alias covers its weight's scale too
                if name + suffix in variables:
                    variables[alias + suffix] = variables[name + suffix]
        return variables
