"""Prometheus metrics and a health check. They are served from the bot's own event loop, so a stuck bot fails both."""

import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from types import SimpleNamespace

import aiohttp
from aiohttp import web
from discord.utils import DISCORD_EPOCH
from prometheus_client import CollectorRegistry, Counter, Histogram, ProcessCollector, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.exposition import CONTENT_TYPE_LATEST
from prometheus_client.registry import Collector

from bot.client import Jester
from bot.errors import InputError

ANSWER_BUCKETS = (0.05, 0.1, 0.25, 0.5, 1, 1.5, 2, 3)


class _Readings(Collector):
    """What the bot knows anyway, read when it is asked for."""

    def __init__(self, bot: Jester) -> None:
        self.bot = bot

    def collect(self) -> Iterator[Metric]:
        bot = self.bot
        yield GaugeMetricFamily("jester_tables", "Live lobbies and games", len(bot.house.tables.by_channel))
        yield GaugeMetricFamily("jester_guilds", "Servers on this process's shards", len(bot.guilds))
        yield GaugeMetricFamily("jester_shards_connected", "Shards that are connected", len(bot.gateway.connected))
        yield GaugeMetricFamily(
            "jester_calls_queued", "Calls waiting on the rate limit", bot.house.api.rate_limiter.queued
        )
        yield CounterMetricFamily("jester_commits", "Database transactions", bot.database.commits)
        yield GaugeMetricFamily("jester_healthy", "1 while the health check passes", not troubles(bot))


def troubles(bot: Jester) -> list[str]:
    found = [] if bot.is_ready() else ["starting"]
    found += [f"shard {one} is not connected" for one in sorted(bot.shards.keys() - bot.gateway.connected)]
    return found if bot.database.writable else [*found, "the database cannot be written"]


class Metrics:
    """Counts Discord's calls through `trace`, which the bot's HTTP session must be given."""

    def __init__(self) -> None:
        self.registry = CollectorRegistry()
        ProcessCollector(registry=self.registry)
        self._calls = Counter("jester_calls", "Calls to Discord", ["kind", "status"], registry=self.registry)
        self._answers = Histogram(
            "jester_answer_seconds",
            "From a click or command to its first response",
            buckets=ANSWER_BUCKETS,
            registry=self.registry,
        )
        self.trace = aiohttp.TraceConfig()
        self.trace.on_request_end.append(self._called)
        self.trace.on_request_exception.append(self._called)

    async def _called(
        self,
        _: aiohttp.ClientSession,
        __: SimpleNamespace,
        call: aiohttp.TraceRequestEndParams | aiohttp.TraceRequestExceptionParams,
    ) -> None:
        parts = call.url.parts
        status = call.response.status if isinstance(call, aiohttp.TraceRequestEndParams) else "failed"
        self._calls.labels("interaction" if {"interactions", "webhooks"} & {*parts} else "other", status).inc()
        if parts[-1] == "callback":  # An interaction's id says when Discord made it.
            self._answers.observe(max(time.time() - ((int(parts[-3]) >> 22) + DISCORD_EPOCH) / 1000, 0))

    @asynccontextmanager
    async def serving(self, bot: Jester, host: str, port: int) -> AsyncIterator[None]:
        async def metrics(_: web.Request) -> web.Response:
            return web.Response(body=generate_latest(self.registry), headers={"Content-Type": CONTENT_TYPE_LATEST})

        async def health(_: web.Request) -> web.Response:
            found = troubles(bot)
            return web.Response(text="\n".join(found or ["ok"]) + "\n", status=503 if found else 200)

        self.registry.register(_Readings(bot))
        application = web.Application()
        application.add_routes([web.get("/metrics", metrics), web.get("/health", health)])
        runner = web.AppRunner(application, access_log=None, shutdown_timeout=1)
        await runner.setup()
        try:
            try:
                await web.TCPSite(runner, host, port).start()
            except (OSError, UnicodeError) as error:
                why = getattr(error, "strerror", None) or error
                raise InputError(
                    f"Cannot listen where JESTER_METRICS_HOST and JESTER_METRICS_PORT say: {why}."
                ) from None
            yield
        finally:
            await runner.cleanup()
