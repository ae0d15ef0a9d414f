"""Each private name of discord.py that the bot rests on is still there, and still used by the library."""

import inspect
import re
from pathlib import Path

import discord
import pytest
from discord.gateway import DiscordWebSocket, KeepAliveHandler
from discord.http import HTTPClient, Ratelimit
from discord.state import ConnectionState
from discord.webhook.async_ import AsyncWebhookAdapter


def test_the_client_holds_the_session_that_the_webhook_adapter_takes():
    assert "http._HTTPClient__session" in inspect.getsource(discord.Interaction.__init__)
    assert {"session", "payload", "multipart", "files"} <= inspect.signature(
        AsyncWebhookAdapter.request
    ).parameters.keys()


@pytest.mark.parametrize("event", ["READY", "GUILD_DELETE", "MESSAGE_CREATE", "MESSAGE_UPDATE"])
async def test_a_replaced_parser_is_one_that_the_library_has(event):
    state = discord.Client(intents=discord.Intents.none())._connection
    assert state.parsers[event].__func__ is getattr(ConnectionState, f"parse_{event.lower()}")


def test_the_replaced_sweep_is_the_one_that_new_buckets_call():
    assert "self._try_clear_expired_ratelimits()" in inspect.getsource(HTTPClient.get_ratelimit)
    assert "self._buckets" in inspect.getsource(HTTPClient.get_ratelimit)
    assert {"_last_request", "_pending_requests", "outgoing", "expires"} <= set(Ratelimit.__slots__)


def test_a_shards_socket_notes_when_it_last_heard_anything():
    assert "_parent" in discord.ShardInfo.__slots__
    assert "self._keep_alive.tick()" in inspect.getsource(DiscordWebSocket.received_message)
    assert "self._last_recv = time.perf_counter()" in inspect.getsource(KeepAliveHandler.tick)


def test_no_other_module_of_the_chat_reaches_into_the_library():
    root = Path(__file__).parents[2]
    sources = [root / "bot/client.py", *(root / "bot/chat").rglob("*.py"), *(root / "cogs").rglob("*.py")]
    private = re.compile(r"\b(client|http|interaction|tree)\._\w|discord\.webhook\.")
    assert [path.name for path in sources if private.search(path.read_text(encoding="utf-8"))] == ["patches.py"]
