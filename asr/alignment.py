"""Time tokens from the decoder's attention to the audio."""

import numpy as np


def token_starts(attention: np.ndarray) -> np.ndarray:
    """Give each row a run of columns, in order, so as to collect the most attention. Returns each run's start."""
    rows, columns = attention.shape
    gathered = np.pad(np.sqrt(attention).cumsum(axis=1), ((0, 0), (1, 0)))
    gains = np.zeros_like(gathered)  # gains[i, j]: the best score before row i, if it starts at j, less its own sum
    best = gathered[0]
    for row in range(1, rows):
        gains[row] = best - gathered[row]
        best = np.maximum.accumulate(gains[row]) + gathered[row]
    starts = np.zeros(rows, int)
    limit = columns
    for row in range(rows - 1, 0, -1):
        starts[row] = limit = int(gains[row, : limit + 1].argmax())
    return starts
