"""A child process that draws pictures, so that they take neither the interpreter from clicks nor the bot's memory.

The bot pickles a language and a `Drawing` to the child's standard input. The child answers with the PNG, or with the
text of an error, and ends when its input closes, as it does if the bot is killed.
"""

import pickle
import signal
import subprocess
import sys
import threading
import traceback
from contextlib import suppress
from pathlib import Path

from bot.language import language, speaking
from bot.render.cards import Drawing

LONGEST_SECONDS = 30
"""A child that takes longer over one picture is killed, since boards wait behind it."""


class DrawingProcess:
    """Starts its child when first needed, and again if it has ended. `draw` blocks, and takes one caller at a time."""

    def __init__(self) -> None:
        self._child: subprocess.Popen[bytes] | None = None

    def draw(self, drawing: Drawing) -> bytes:
        """Return a PNG, with its words in the language being spoken."""
        if (child := self._child) is None or child.poll() is not None:
            self.close()
            child = self._child = subprocess.Popen(
                [sys.executable, "-m", __name__],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                cwd=Path(__file__).parents[2],
            )
        assert child.stdin
        assert child.stdout
        deadline = threading.Timer(LONGEST_SECONDS, child.kill)
        deadline.start()
        try:
            child.stdin.write(pickle.dumps((language(), drawing)))
            child.stdin.flush()
            result: bytes | str = pickle.load(child.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            self.close()
            result = "the process that draws pictures ended early"
        finally:
            deadline.cancel()
        if isinstance(result, str):
            raise ChildProcessError(result)
        return result

    def close(self) -> None:
        child, self._child = self._child, None
        if child:
            with suppress(OSError), child:
                child.kill()


def _serve() -> None:
    while True:
        code, drawing = pickle.load(sys.stdin.buffer)
        try:
            with speaking(code):
                result = drawing()
        except Exception:
            result = traceback.format_exc()
        sys.stdout.buffer.write(pickle.dumps(result))
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # After Ctrl+C the bot may still have a finale to draw.
    with suppress(EOFError, BrokenPipeError):
        _serve()
