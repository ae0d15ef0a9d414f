"""A loopback relay to PostgreSQL, which counts requests and can delay them, fall silent or cut a connection."""

import asyncio
from contextlib import suppress
from urllib.parse import urlsplit


class Proxy:
    """`silence_at` and `cut_after` are bytes to look for in a request. Each acts once. `delay` is in seconds."""

    def __init__(self, url):
        self._target = urlsplit(url)
        self.requests, self.silence_at, self.cut_after = 0, None, None
        self.delay, self._writers, self._tasks = 0, [], []

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        port = self._server.sockets[0].getsockname()[1]
        self.url = self._target.geturl().replace(f":{self._target.port}/", f":{port}/")
        return self

    async def __aexit__(self, *_):
        self._server.close()
        for writer in self._writers:
            writer.close()
        await asyncio.gather(*self._tasks)

    async def _serve(self, from_client, to_client):
        self._tasks.append(asyncio.current_task())
        from_server, to_server = await asyncio.open_connection(self._target.hostname, self._target.port)
        self._writers += to_client, to_server
        silent = cutting = False

        async def requests():
            nonlocal silent, cutting
            with suppress(OSError):
                while data := await from_client.read(2**20):
                    self.requests += 1
                    if self.delay:
                        await asyncio.sleep(self.delay)
                    if self.silence_at and self.silence_at in data:
                        silent, self.silence_at = True, None
                    if self.cut_after and self.cut_after in data:
                        cutting, self.cut_after = True, None
                    if not silent:
                        to_server.write(data)
            if not silent:  # The server never hears that a silenced client has gone.
                to_server.close()

        async def answers():
            with suppress(OSError):
                while (data := await from_server.read(2**20)) and not cutting:
                    to_client.write(data)
            to_client.close()

        await asyncio.gather(requests(), answers())
