"""A child process for heavy work, which then takes neither the interpreter from clicks nor the bot's memory.

The bot pickles a language and a callable to the child's standard input. The child answers with the result or a
`ChildProcessError`. Unlike a worker of `ProcessPoolExecutor`, it ends when the bot is killed, since its input closes.
"""

import pickle
import signal
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from bot.language import language, speaking

T = TypeVar("T")


class ChildProcess:
    """Starts its child when first needed, and again if it has ended. A call that takes too long kills it."""

    def __init__(self, longest_seconds: float = 30) -> None:
        self._longest_seconds = longest_seconds
        self._child: subprocess.Popen[bytes] | None = None

    def call(self, work: Callable[[], T]) -> T:
        """Return the work's result, in the language being spoken. It blocks, and takes one caller at a time."""
        if (child := self._child) is None or child.poll() is not None:
            self.close()
            child = self._child = subprocess.Popen(
                [sys.executable, "-m", __name__],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                cwd=Path(__file__).parents[1],
            )
        assert child.stdin
        assert child.stdout
        deadline = threading.Timer(self._longest_seconds, child.kill)
        deadline.start()
        try:
            child.stdin.write(pickle.dumps((language(), work)))
            child.stdin.flush()
            result: T | ChildProcessError = pickle.load(child.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            self.close()
            result = ChildProcessError("the child process ended early")
        finally:
            deadline.cancel()
        if isinstance(result, ChildProcessError):
            raise result
        return result

    def close(self) -> None:
        child, self._child = self._child, None
        if child:
            with suppress(OSError), child:
                child.kill()


def _serve() -> None:
    while True:
        code, work = pickle.load(sys.stdin.buffer)
        try:
            with speaking(code):
                result = work()
        except Exception:
            result = ChildProcessError(traceback.format_exc())
        sys.stdout.buffer.write(pickle.dumps(result))
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # After Ctrl+C the bot may still have a finale to draw.
    with suppress(EOFError, BrokenPipeError):
        _serve()
