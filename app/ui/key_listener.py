"""Child process for Windows and macOS: print each Ctrl+Alt+LETTER pressed, until standard input closes.

On macOS pynput's thread can crash a process that also runs Qt.
"""

import sys
from functools import partial

from pynput.keyboard import GlobalHotKeys

GlobalHotKeys({f"<ctrl>+<alt>+{key}": partial(print, key, flush=True) for key in sys.argv[1:]}).start()
sys.stdin.read()
