"""The `jester` command with one change: channel calls are not held to Discord's global rate."""

from functools import partialmethod

from bot.cli.main import main
from bot.client import Jester

if __name__ == "__main__":
    Jester.__init__ = partialmethod(Jester.__init__, calls_per_second=1e9)
    raise SystemExit(main())
