"""The fake refuses what Discord refuses, as seen by a bare discord.py client."""

import asyncio
import io

import aiohttp
import discord
import pytest
import yarl

from tests.harness.faults import RateLimits
from tests.harness.haste import haste, hasty_clock
from tests.harness.limits import problems


@pytest.fixture
async def client(fake):
    with haste():
        discord.http.Route.BASE = fake.api_url
        discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(fake.gateway_url)
        async with discord.AutoShardedClient(intents=discord.Intents(guilds=True), guild_ready_timeout=0.01) as client:
            running = asyncio.create_task(client.start(fake.token))
            await fake.until(client.is_ready)
            yield client
        await running


def row(*custom_ids):
    return {"type": 1, "components": [{"type": 2, "style": 1, "label": "Go", "custom_id": i} for i in custom_ids]}


def test_a_message_at_the_limits_fits():
    embeds = [{"description": "x" * 4096}, {"description": "x" * 1904}]
    assert problems({"content": "x" * 2000, "embeds": embeds, "components": [row(*"abcde")]}) == []


@pytest.mark.parametrize(
    "message",
    [
        {},
        {"content": "🃏" * 1001},
        {"embeds": [{"description": "x" * 3001}] * 2},
        {"components": [row(*"abcdef")]},
        {"components": [row("a"), row("a")]},
        {"components": [row("a" * 101)]},
    ],
)
def test_a_message_past_one_limit_has_one_problem(message):
    assert len(problems(message)) == 1


async def test_an_oversized_message_and_a_second_answer_are_the_bots_mistakes(fake, client):
    hall = fake.channel()
    channel = client.get_partial_messageable(hall.id)
    with pytest.raises(discord.HTTPException, match="50035"):
        await channel.send("x" * 2001)
    await channel.send("board")
    answer = fake.member("Ada").click(hall.messages[0], "go")
    interaction = await client.wait_for("interaction", timeout=10)
    assert "unanswered" in fake.complaints()[-1]
    await interaction.response.send_message("once", ephemeral=True)
    with pytest.raises(discord.HTTPException, match="40060"):
        await discord.InteractionResponse(interaction).defer()
    assert (answer.private, hall.text, len(fake.complaints())) == ("once", "board", 2)
    fake.mistakes.clear()


async def test_only_allowed_mentions_in_a_new_message_ping(fake, client):
    hall, (ada, bo) = fake.channel(), fake.members("Ada", "Bo")
    only_ada = discord.AllowedMentions(everyone=False, users=[ada])
    text = f"@everyone {ada.mention} {bo.mention}"
    sent = await client.get_partial_messageable(hall.id).send(text, allowed_mentions=only_ada)
    await sent.edit(content=bo.mention)
    assert hall.pings == [ada]


async def test_files_survive_an_edit_unless_it_lists_others(fake, client):
    hall = fake.channel()
    picture = discord.File(io.BytesIO(b"1"), "a.png", description="A card")
    sent = await client.get_partial_messageable(hall.id).send(file=picture)
    await sent.edit(content="same file")
    assert [(file.name, file.alt) for file in hall.messages[0].files] == [("a.png", "A card")]
    await sent.edit(attachments=[discord.File(io.BytesIO(b"2"), "b.png")])
    assert [file.data for file in hall.messages[0].files] == [b"2"]


async def test_permissions_and_thread_states_are_enforced(fake, client):
    thread = fake.channel().thread()
    channel = client.get_partial_messageable(thread.id)
    sent = await channel.send("one")
    thread.archive()
    with pytest.raises(discord.HTTPException, match="50083"):
        await sent.edit(content="two")
    thread.lock()
    with pytest.raises(discord.Forbidden, match="160005"):
        await channel.send("two")
    thread.reopen()
    thread.deny("embed_links")
    with pytest.raises(discord.Forbidden, match="50013"):
        await channel.send(embed=discord.Embed(title="two"))


async def test_a_nonce_keeps_a_retried_send_single(fake, client):
    hall = fake.channel()
    channel = client.get_partial_messageable(hall.id)
    fake.fail("send", 502, after=True)
    fake.fail("send", 429)
    await channel.send("one")
    fake.reset("send")
    with pytest.raises(aiohttp.ClientError):
        await channel.send("two")
    assert ([call.status for call in fake.calls_to("send")], hall.text) == ([502, 429, 200, None], "one")


async def test_a_rate_limited_client_gets_everything_through(fake, client):
    hall = fake.channel()
    fake.rate_limits = RateLimits(calls=2, clock=hasty_clock)
    for number in range(5):
        await client.get_partial_messageable(hall.id).send(str(number))
    assert hall.text.split() == list("01234")
