"""The demo's page tells threads of one name apart."""

import asyncio

import discord
import pytest
from playwright.async_api import async_playwright, expect

from bot.cli.demo.preview import live_preview
from bot.cli.demo.server import simulated_server
from tests.browser import CHROMIUM, LOOPBACK_ONLY, NO_GPU, PATIENCE


@pytest.mark.skipif(CHROMIUM is None, reason="needs Chromium or Chrome on PATH")
async def test_a_mention_opens_its_own_thread_and_the_menu_says_whose_it_is():
    client = discord.Client(intents=discord.Intents.default())
    async with simulated_server(client) as server, async_playwright() as playwright:
        places = [client.get_channel(one.id) for one in (server.channel, server.arena, server.arena)]
        threads = [await one.create_thread(name="Table 1", type=discord.ChannelType.public_thread) for one in places]
        await places[0].send(embed=discord.Embed(description=threads[0].mention))
        async with live_preview(server, 0) as preview, asyncio.timeout(PATIENCE):
            browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=LOOPBACK_ONLY + NO_GPU)
            page = await browser.new_page()
            await page.goto(preview.url)
            await page.locator(".embed-card span.mention").click()
            await expect(page.locator("#channel-picker")).to_have_value(str(threads[0].id), timeout=PATIENCE * 1000)
            assert (await page.locator("#channel-picker option").all_inner_texts())[-3:] == [
                "🧵 Table 1 in #great-hall",
                "🧵 Table 1 in #arena",
                "🧵 Table 1 in #arena (2)",
            ]
