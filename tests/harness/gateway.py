"""The fake's websocket: one session for each shard that connects."""

import asyncio
import contextlib
import json

from aiohttp import WSMsgType, web

GUILDS, GUILD_EXPRESSIONS, GUILD_MESSAGES = 1 << 0, 1 << 3, 1 << 9
PRIVILEGED = 1 << 1 | 1 << 8 | 1 << 15
DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 9, 10, 11


class Session:
    def __init__(self, socket, identify):
        self.socket, self.intents = socket, identify["intents"]
        self.shard_id, self.shard_count = identify.get("shard") or (0, 1)
        self.sequence = 0
        self._outbox = asyncio.Queue()
        self.writer = asyncio.create_task(self._write())

    def serves(self, guild_id):
        return (guild_id >> 22) % self.shard_count == self.shard_id

    def dispatch(self, event, data):
        self.sequence += 1
        self._outbox.put_nowait(json.dumps({"op": DISPATCH, "t": event, "s": self.sequence, "d": data}))

    async def _write(self):
        with contextlib.suppress(ConnectionError):
            while True:
                await self.socket.send_str(await self._outbox.get())


class Gateway:
    def __init__(self, fake):
        self.fake = fake
        self.sessions = []
        self.identifies = 0
        self._silent = set()
        self._open, self._knocked = asyncio.Event(), asyncio.Event()
        self._open.set()

    def emit(self, guild_id, event, data, intent=GUILDS):
        """Send an event to the guild's shard, and say whether anything was listening."""
        listening = [s for s in self.sessions if s.serves(guild_id) and s.intents & intent == intent]
        for session in listening:
            session.dispatch(event, data)
        return bool(listening)

    def fall_silent(self):
        """Stop answering heartbeats on the sockets that are open now, without closing them."""
        self._silent = {session.socket for session in self.sessions}

    async def disconnect(self, code=4000):
        """Close every shard's socket; events are lost until the bot identifies again."""
        await asyncio.gather(*(session.socket.close(code=code) for session in self.sessions))

    @contextlib.asynccontextmanager
    async def outage(self):
        """Disconnect every shard, and keep them waiting until the block ends."""
        self._open.clear()
        self._knocked.clear()
        try:
            await self.disconnect()
            await asyncio.wait_for(self._knocked.wait(), self.fake.patience)
            yield
        finally:
            self._open.set()

    async def serve(self, request):
        self._knocked.set()
        await self._open.wait()
        socket = web.WebSocketResponse(max_msg_size=4096, timeout=1)
        await socket.prepare(request)
        try:
            with contextlib.suppress(ConnectionError):
                await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 41250}})
                async for frame in socket:
                    if frame.type == WSMsgType.TEXT:
                        await self._receive(socket, frame.json())
        finally:
            for session in [session for session in self.sessions if session.socket is socket]:
                self.sessions.remove(session)
                session.writer.cancel()
        return socket

    async def _receive(self, socket, frame):
        if frame["op"] == HEARTBEAT and socket not in self._silent:
            await socket.send_json({"op": HEARTBEAT_ACK})
        elif frame["op"] == RESUME:
            await socket.send_json({"op": INVALID_SESSION, "d": False})
        elif frame["op"] == IDENTIFY:
            if frame["d"]["token"] != self.fake.token:
                await socket.close(code=4004)
            elif frame["d"]["intents"] & PRIVILEGED:
                await socket.close(code=4014)
            else:
                self._welcome(Session(socket, frame["d"]))

    def _welcome(self, session):
        self.identifies += 1
        self.sessions.append(session)
        guilds = [guild for guild in self.fake.guilds if session.serves(guild.id) and not guild.removed]
        ready = {
            "v": 10,
            "user": self.fake.bot_user.user_payload(),
            "application": {"id": str(self.fake.bot_user.id), "flags": 0},
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
            "session_id": f"session-{self.identifies}",
            "resume_gateway_url": self.fake.gateway_url,
            "shard": [session.shard_id, session.shard_count],
        }
        session.dispatch("READY", ready)
        for guild in guilds:
            session.dispatch("GUILD_CREATE", guild.payload() | {"unavailable": False})
