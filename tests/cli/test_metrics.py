"""/metrics and /health, from the real process."""

import asyncio
import socket

import aiohttp
from prometheus_client.parser import text_string_to_metric_families


async def get(port, path, wanted=200):
    async with aiohttp.ClientSession() as session, asyncio.timeout(15):
        while True:
            async with session.get(f"http://127.0.0.1:{port}{path}") as response:
                if response.status == wanted:
                    return await response.text()
            await asyncio.sleep(0.05)


async def test_metrics_count_play_and_health_follows_the_gateway(fake, process):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert "JESTER_METRICS_PORT" in await process.refusal(JESTER_METRICS_PORT=port)
    hall, ada = fake.channel(), fake.member("Ada")
    await process.start()
    assert await get(port, "/health") == "ok\n"
    await ada.slash(hall, "munchkin start")
    await ada.press(hall.board, "Add bot")

    async with fake.gateway.outage():
        assert await get(port, "/health", 503) == "shard 0 is not connected\n"
        text = await get(port, "/metrics")
    samples = [sample for family in text_string_to_metric_families(text) for sample in family.samples]
    values = {(one.name, *one.labels.values()): one.value for one in samples}
    assert (values["jester_tables",], values["jester_answer_seconds_count",], values["jester_healthy",]) == (1, 2, 0)
    assert values["jester_commits_total",] >= 2
    counted = sum(value for key, value in values.items() if key[:2] == ("jester_calls_total", "interaction"))
    assert counted == sum(call.path.startswith(("/interactions/", "/webhooks/")) for call in fake.calls) >= 2
    assert not any(secret in text for secret in (fake.token, str(ada.id), *fake.answers))
