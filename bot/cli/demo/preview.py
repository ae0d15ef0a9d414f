"""simcord's preview, made live: it follows the bot by itself, and a redraw never spoils an action.

This overrides private methods of simcord, which is why `pyproject.toml` pins its exact version.
"""

import asyncio
from collections import Counter, deque
from collections.abc import AsyncIterator, Iterator, Mapping
from contextlib import AsyncExitStack, asynccontextmanager
from io import BytesIO
from typing import Any

from PIL import Image
from simcord import ChannelHandle, SetupError
from simcord.actors import _component_interaction
from simcord.backend.models import Channel, Message
from simcord.enums import ComponentType
from simcord.preview import Preview
from simcord.preview._action_plans import _component_key, _component_paths
from simcord.preview._actions import _Action
from simcord.preview._pages import _Page

from bot.cli.demo.emojis import emoji_files
from bot.cli.demo.markdown import read_as_discord_does
from bot.cli.demo.page import PageServer
from bot.cli.demo.server import Server
from bot.errors import JesterError

REMEMBERED_REVISIONS = 64


class LivePreview(Preview):
    """A preview that republishes a page when it polls and finds the server changed."""

    def __init__(self, server: Server, port: int) -> None:
        super().__init__(
            server.env,
            server.channel,
            server.members,
            layout="channel",
            display="responsive",
            width=960,
            height=720,
            locale="en-US",
            timezone="UTC",
            presentation_time=None,
            assets=None,
            port=port,
        )
        self._server = PageServer(self, port)
        self._home = server.channel
        self._one_action = asyncio.Lock()
        self._emojis_served = 0
        self._published_after: dict[str, int] = {}
        self._custom_ids: deque[tuple[str, int, dict[str, str]]] = deque(maxlen=REMEMBERED_REVISIONS)

    def _initial_target(self, viewer: Any, channel_id: int) -> None:
        """Focus no message, since a page with a focus stops following the end of the channel."""

    def _publish(self, page: _Page, *, reason: Any = "action") -> None:
        self._advance_presentation_time()
        if self._emojis_served != len(self.env.backend.application_emojis):
            self._emojis_served = len(self.env.backend.application_emojis)
            self._explicit_assets = emoji_files(self.env.backend)
        super()._publish(page, reason=reason)
        self._published_after[page.id] = len(self.env.backend.transcript)
        messages = self.env.backend.messages.get(page.channel_id, {})
        custom_ids = {
            key: control["custom_id"]
            for message_id in page.snapshot["timeline"]
            for key, control in _controls(messages[int(message_id)])
        }
        self._custom_ids.append((page.id, page.revision, custom_ids))

    def _page_payload(self, page: _Page) -> dict[str, Any]:
        changed = self._published_after[page.id] != len(self.env.backend.transcript)
        if changed and page is not self._action_page:
            self._publish(page, reason="refresh")
        return super()._page_payload(page) | {"channels": channel_menu(self.env.backend.channels)}

    async def _prepare_asset(self, context_id: str | None, asset_id: str, **options: Any) -> tuple[str, bytes, str]:
        """Serve card art as it is, and a blank for a picture that left the board while the page was asking for it."""
        try:
            _, record, picture = self._authorized_asset(context_id, asset_id)
            if "/emojis/" in record.key:  # simcord would decode it again, in another process, for each new board.
                return "image/png", picture, record.filename
            return await super()._prepare_asset(context_id, asset_id, **options)
        except SetupError:
            if options.get("download"):
                raise
            return "image/png", _blank_picture(), "blank.png"

    async def _action(self, context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        """Queue actions, and accept one from a page that is a redraw behind, as Discord does."""
        if not isinstance(body, Mapping):
            return await super()._action(context_id, body)
        async with self._one_action:
            page = self._get_page(context_id)
            current = {**body, "published_revision": page.revision, "seen_custom_id": self._seen_custom_id(page, body)}
            # simcord sends every action to the preview's one channel, but here each page chooses its own.
            self.channel = ChannelHandle(self.env, self._home.guild, self.env.backend.get_channel(page.channel_id))
            try:
                return await super()._action(context_id, current)
            finally:
                self.channel = self._home

    def _seen_custom_id(self, page: _Page, body: Mapping[str, Any]) -> str | None:
        """Find which control was on screen, since the page names a control only by its position."""
        for page_id, revision, custom_ids in self._custom_ids:
            if (page_id, revision) == (page.id, body.get("published_revision")):
                return custom_ids.get(str(body.get("control_key")))
        return None

    def _prepare_action(self, page: _Page, kind: str, body: Mapping[str, Any]) -> Any:
        if kind in {"click", "select"}:
            return self._prepare_control(page, kind, body)
        plan = super()._prepare_action(page, kind, body)
        if kind == "viewer" and "channel_id" in body:
            page.channel_id = self.env.backend.get_channel(int(str(body["channel_id"]))).id
        return plan

    def _prepare_control(self, page: _Page, kind: str, body: Mapping[str, Any]) -> Any:
        """Send the bot the control that was seen, never one that has since taken its place."""
        custom_id = body["seen_custom_id"]
        if custom_id is None:
            raise SetupError("control is unavailable")
        message = self._target_message(page, int(body["target_id"]))
        for key, control in _controls(message):
            if control["custom_id"] == custom_id:
                return super()._prepare_action(page, kind, {**body, "control_key": key})

        # The control is gone. It is for the bot to say that this came too late.
        data: dict[str, Any] = {"custom_id": custom_id, "component_type": ComponentType.BUTTON.value}
        if kind == "select":
            data |= {"component_type": ComponentType.STRING_SELECT.value, "values": body.get("values")}

        async def send_late(action: _Action, cursor: int) -> dict[str, Any]:
            answer = _component_interaction(page.viewer, message, data)
            return await self._run_interaction_action(page, action, cursor, answer)

        return send_late


def channel_menu(channels: Mapping[int, Channel]) -> list[dict[str, str]]:
    """List the channels and threads. A thread's label says whose it is, and is numbered if that is not enough."""
    menu, seen = [], Counter[str]()
    for channel in channels.values():
        if channel.guild_id:
            label = name = f"{'🧵' if channel.is_thread else '#'} {channel.name}"
            if channel.is_thread and channel.parent_id:
                label = f"{name} in #{channels[channel.parent_id].name}"
            seen[label] += 1
            if seen[label] > 1:
                label = f"{label} ({seen[label]})"
            menu.append({"id": str(channel.id), "name": name, "label": label})
    return menu


def _blank_picture() -> bytes:
    file = BytesIO()
    Image.new("RGBA", (1, 1)).save(file, "PNG")
    return file.getvalue()


def _controls(message: Message) -> Iterator[tuple[str, dict[str, Any]]]:
    """Yield a message's enabled controls, each after the key that the page knows it by."""
    for place, row in enumerate(message.components):
        for path, component in _component_paths(row, str(place)):
            key = _component_key(component, path, message.id)
            if key and "custom_id" in component and not component.get("disabled"):
                yield key, component


@asynccontextmanager
async def live_preview(server: Server, port: int) -> AsyncIterator[Preview]:
    """Serve the server's page on a loopback port, or on any free one for 0."""
    read_as_discord_does()
    async with AsyncExitStack() as stack:
        try:
            preview = await stack.enter_async_context(LivePreview(server, port))
        except SetupError as error:
            if isinstance(error.__cause__, OSError):
                raise JesterError(f"Port {port} is in use or not allowed. Choose another with --port.") from error
            raise JesterError(str(error)) from error
        yield preview
