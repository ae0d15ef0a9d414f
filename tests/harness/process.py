"""The real `jester run`, as a child process that talks to the fake Discord."""

import asyncio
import os
import re
import signal
import sys
import tempfile
from pathlib import Path

JESTER = Path(sys.executable).with_name("jester")


def without_settings():
    """Return this process's environment, less a developer's own settings for the bot."""
    return {name: value for name, value in os.environ.items() if not name.startswith(("DISCORD_", "JESTER_"))}


def errors_in(log):
    return re.findall(r"^\S+ \S+ (?:ERROR|CRITICAL) .*", log, re.MULTILINE)


class BotProcess:
    """A bot that can be started again and again on one database; keywords are environment variables."""

    command = (JESTER,)

    def __init__(self, fake, folder, **environment):
        self.fake, self.folder = fake, Path(folder)
        self.environment = {
            "DISCORD_TOKEN": fake.token,
            "DISCORD_API_URL": fake.api_url,
            "DISCORD_GATEWAY_URL": fake.gateway_url,
            "JESTER_DATABASE": self.folder / "jester.db",
        } | environment
        self.child = None
        handle, name = tempfile.mkstemp(".log", "jester-", self.folder)
        os.close(handle)
        self._log_path = Path(name)

    async def __aenter__(self):
        try:
            return await self.start()
        except BaseException:
            await self.kill()
            raise

    async def __aexit__(self, *_):
        await self.kill()

    @property
    def log(self):
        """Standard output and error of every run so far."""
        return self._log_path.read_text(errors="replace")

    @property
    def running(self):
        return self.child is not None and self.child.returncode is None

    async def spawn(self, *arguments, **environment):
        """Launch `jester run`, or another subcommand, without waiting; a variable set to None is left out."""
        assert not self.running, "the bot is running already"
        self.environment |= environment
        own = {key: str(value) for key, value in self.environment.items() if value is not None}
        self.child = await self._launch(arguments or ["run"], without_settings() | own | {"PYTHONUNBUFFERED": "1"})

    async def _launch(self, arguments, environment):
        with self._log_path.open("ab") as log:
            # Running in the folder keeps a developer's own .env out of reach.
            return await asyncio.create_subprocess_exec(
                *self.command,
                *arguments,
                cwd=self.folder,
                env=environment,
                stdin=asyncio.subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )

    async def start(self, **environment):
        """Launch the bot, and wait until all its shards have identified and commands are registered."""
        before = self.fake.gateway.identifies
        await self.spawn(**environment)
        ids, count = self.environment.get("JESTER_SHARD_IDS"), self.environment.get("JESTER_SHARD_COUNT")
        shards = len(str(ids).split(",")) if ids else int(count or self.fake.shards)

        def connected():
            assert self.running, f"the bot exited with {self.child.returncode}:\n{self.log}"
            return self.fake.gateway.identifies >= before + shards and (ids or self.fake.commands)

        # discord.py waits five seconds between shards.
        await self.fake.until(connected, 30 + 5 * shards)
        return self

    async def wait(self, seconds=30):
        """Wait for the process to end, and give its exit status."""
        return await asyncio.wait_for(self.child.wait(), seconds)

    async def refusal(self, *arguments, **environment):
        """Launch a command that must fail for a mistake, and give its one line."""
        await self.spawn(*arguments, **environment)
        assert await self.wait() == 2
        (line,) = [line for line in self.log.splitlines() if not line.startswith("ok ")]
        return line

    async def terminate(self):
        self.child.send_signal(signal.SIGTERM)
        return await self.wait()

    async def kill(self):
        if self.running:
            self.child.kill()
            await self.wait()
            self.fake.awaited.clear()
