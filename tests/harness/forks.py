"""`jester` forked from a process that has imported the bot, since the imports are most of a short run."""

import asyncio
import multiprocessing
import os
import sys

from bot.cli.main import main
from tests.harness.process import BotProcess

_FORKS = multiprocessing.get_context("forkserver")


def be_jester(arguments, folder, environment, log_path):
    """Turn a forked process into the `jester` command."""
    os.chdir(folder)  # This keeps a developer's own .env out of reach.
    os.environ.clear()
    os.environ.update(environment)
    log = os.open(log_path, os.O_WRONLY | os.O_CREAT | os.O_APPEND)
    for stream in (sys.stdout, sys.stderr):
        os.dup2(log, stream.fileno())
        stream.reconfigure(line_buffering=True)
    sys.argv = ["jester", *arguments]
    sys.exit(main())


class _Fork(_FORKS.Process):
    """A child with what `BotProcess` uses of asyncio's processes."""

    @property
    def returncode(self):
        return self.exitcode

    def send_signal(self, number):
        os.kill(self.pid, number)

    async def wait(self):
        while self.exitcode is None:  # noqa: ASYNC110
            await asyncio.sleep(0.005)
        return self.exitcode


class ForkedBot(BotProcess):
    """A bot in a process of its own. A test of what happens during the imports needs a plain `BotProcess`."""

    async def _launch(self, arguments, environment):
        _FORKS.set_forkserver_preload([__name__])
        child = _Fork(target=be_jester, args=(arguments, self.folder, environment, self._log_path))
        child.start()
        return child
