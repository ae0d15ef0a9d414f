"""A child process that draws pictures, so that they take neither the interpreter from clicks nor the bot's memory.

The bot pickles a language and a `Drawing` to the child's standard input. The child answers with the PNG, or with the
text of an error, and ends when its input closes, as it does if the bot is killed.
"""

import pickle
import subprocess
import sys
import traceback
from contextlib import suppress
from pathlib import Path

from bot.language import language, speaking
from bot.render.cards import Drawing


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
                start_new_session=True,  # After Ctrl+C the bot may still have a finale to draw.
            )
        assert child.stdin
        assert child.stdout
        try:
            child.stdin.write(pickle.dumps((language(), drawing)))
            child.stdin.flush()
            result: bytes | str = pickle.load(child.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            self.close()
            result = "the process that draws pictures ended early"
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
    with suppress(EOFError, BrokenPipeError):
        _serve()
