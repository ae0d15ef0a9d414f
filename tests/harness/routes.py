"""What each REST route does; a handler's name is the `kind` of its calls."""

import base64
import re
from dataclasses import dataclass
from datetime import datetime
from itertools import islice, takewhile

from tests.harness import limits, places
from tests.harness.answers import REPLY, UPDATE
from tests.harness.faults import RefusedError, refuse_invalid

ROUTES = []
NONCE_SECONDS = 180
WRITES = "send edit followup edit_reply"
"""The kinds of call that post or edit a board after an interaction's first response."""
CHANNEL = "/channels/{channel}"
MESSAGE = CHANNEL + "/messages/{message}"
WEBHOOK = "/webhooks/{application}/{token}"
MEMBER_ROLE = "/guilds/{guild}/members/{user}/roles/{role}"
EVENTS = "/guilds/{guild}/scheduled-events"
EMOJIS = "/applications/{application}/emojis"
COMMANDS = ("/applications/{application}/commands", "/applications/{application}/guilds/{guild}/commands")


@dataclass
class Request:
    fake: object
    ids: dict
    query: dict
    body: object
    uploads: dict

    @property
    def channel(self):
        channel = self.fake.channels.get(int(self.ids["channel"]))
        if channel is None or channel.deleted:
            raise RefusedError(404, 10003, "Unknown Channel")
        channel.require()
        return channel

    @property
    def message(self):
        message = self.channel.posted.get(int(self.ids["message"]))
        if message is None:
            raise RefusedError(404, 10008, "Unknown Message")
        return message

    @property
    def answer(self):
        answer = self.fake.answers.get(self.ids["token"])
        if answer is not None and self.fake.now() >= answer.expires_at:
            raise RefusedError(401, 50027, "Invalid Webhook Token")
        if answer is None or answer.response is None:
            raise RefusedError(404, 10015, "Unknown Webhook")
        return answer

    @property
    def scope(self):
        return int(self.ids["guild"]) if "guild" in self.ids else None

    @property
    def content_permissions(self):
        return (places.EMBED if self.body.get("embeds") else 0) | (places.ATTACH if self.uploads else 0)


def route(method, *paths):
    def register(handler):
        ROUTES.extend((method, path, handler) for path in paths)
        return handler

    return register


@route("GET", "/users/@me")
def login(request):
    return request.fake.bot_user.user_payload()


@route("GET", "/oauth2/applications/@me", "/applications/@me")
def application(request):
    user = request.fake.bot_user.user_payload()
    return {
        "id": user["id"],
        "name": user["global_name"],
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": user,
        "verify_key": "",
    }


@route("GET", "/gateway/bot")
def gateway(request):
    starts = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
    return {"url": request.fake.gateway_url, "shards": request.fake.shards, "session_start_limit": starts}


@route("GET", *COMMANDS)
def get_commands(request):
    return request.fake.commands.get(request.scope, [])


_valid_commands = []


@route("PUT", *COMMANDS)
def put_commands(request):
    fake = request.fake
    if request.scope and not any(guild.id == request.scope and not guild.removed for guild in fake.guilds):
        raise RefusedError(403, 50001, "Missing Access")
    if request.body != _valid_commands:  # Nearly every test registers the same ones.
        refuse_invalid([problem for command in request.body for problem in limits.command_problems(command)])
        _valid_commands[:] = request.body
    known = {command["name"]: command["id"] for command in get_commands(request)}
    owner = {"application_id": str(fake.bot_user.id)} | ({"guild_id": str(request.scope)} if request.scope else {})
    fake.commands[request.scope] = [
        {"type": 1} | command | owner | {"id": known.get(command["name"]) or str(fake.snowflake()), "version": "1"}
        for command in request.body
    ]
    fake.command_puts += 1
    return get_commands(request)


def _guild_with_roles(request):
    guild = next(one for one in request.fake.guilds if one.id == request.scope)
    if guild.requires_2fa:
        raise RefusedError(403, 60003, "Two factor is required for this operation")
    if not any(one.id in guild.roles and one.permissions & places.ROLES for one in request.fake.bot_user.roles):
        raise RefusedError(403, 50013, "Missing Permissions")
    return guild


@route("POST", "/guilds/{guild}/roles")
def create_role(request):
    guild = _guild_with_roles(request)
    role = guild.role(request.body["name"])
    guild.edit_role(role, permissions=int(request.body.get("permissions", places.ORDINARY)))
    return role.payload()


def _member_and_role(request):
    fake = request.fake
    guild = _guild_with_roles(request)
    member, role = fake.users[int(request.ids["user"])], guild.roles.get(int(request.ids["role"]))
    if member in guild.departed:
        raise RefusedError(404, 10007, "Unknown Member")
    if role is None:
        raise RefusedError(404, 10011, "Unknown Role")
    own = [one for one in fake.bot_user.roles if one.id in guild.roles]
    if role.managed or role.position >= max(one.position for one in own):
        raise RefusedError(403, 50013, "Missing Permissions")
    return member, role


@route("PUT", MEMBER_ROLE)
def give_role(request):
    member, role = _member_and_role(request)
    if role not in member.roles:
        member.roles.append(role)


@route("DELETE", MEMBER_ROLE)
def take_role(request):
    member, role = _member_and_role(request)
    if role in member.roles:
        member.roles.remove(role)


@route("GET", EVENTS)
def get_events(request):
    return [*next(one for one in request.fake.guilds if one.id == request.scope).events.values()]


def _events_to_change(request):
    guild = next(one for one in request.fake.guilds if one.id == request.scope)
    roles = [guild.roles[guild.id], *request.fake.bot_user.roles]
    if not any(one.id in guild.roles and one.permissions & places.bits("create_events") for one in roles):
        raise RefusedError(403, 50013, "Missing Permissions")
    if "event" in request.ids and request.ids["event"] not in guild.events:
        raise RefusedError(404, 10070, "Unknown Guild Scheduled Event")
    return guild.events


def _checked_event(request, event):
    start, end = (datetime.fromisoformat(event[f"scheduled_{one}_time"]).timestamp() for one in ("start", "end"))
    fits = all(1 <= len(text) <= 100 for text in (event["name"], event["entity_metadata"]["location"]))
    refuse_invalid([] if fits and request.fake.now() < start < end else [f"the event {event} is invalid"])
    return event


@route("POST", EVENTS)
def create_event(request):
    events, event_id = _events_to_change(request), str(request.fake.snowflake())
    made = {"id": event_id, "creator_id": str(request.fake.bot_user.id)}
    events[event_id] = _checked_event(request, request.body | made)
    return events[event_id]


@route("PATCH", EVENTS + "/{event}")
def edit_event(request):
    event = _events_to_change(request)[request.ids["event"]]
    event |= _checked_event(request, event | request.body)
    return event


@route("DELETE", EVENTS + "/{event}")
def delete_event(request):
    del _events_to_change(request)[request.ids["event"]]


@route("GET", EMOJIS)
def get_emojis(request):
    return {"items": [{"id": one, "name": name} for name, one in request.fake.emojis.items()]}


@route("POST", EMOJIS)
def create_emoji(request):
    emojis, name = request.fake.emojis, request.body["name"]
    usable = re.fullmatch(r"\w{2,32}", name, re.ASCII) and name not in emojis
    refuse_invalid([] if usable else [f"the emoji name {name!r} is invalid or taken"])
    if len(base64.b64decode(request.body["image"].partition(",")[2])) > 256 * 1024:
        raise RefusedError(400, 0, "400: Bad Request")
    if len(emojis) >= 2000:
        raise RefusedError(400, 30008, "Maximum number of emojis reached")
    emojis[name] = str(request.fake.snowflake())
    return {"id": emojis[name], "name": name}


@route("DELETE", EMOJIS + "/{emoji}")
def delete_emoji(request):
    fake = request.fake
    if request.ids["emoji"] not in fake.emojis.values():
        raise RefusedError(404, 10014, "Unknown Emoji")
    fake.emojis = {name: one for name, one in fake.emojis.items() if one != request.ids["emoji"]}


@route("POST", "/interactions/{interaction}/{token}/callback")
def callback(request):
    answer, kind = request.fake.answers.get(request.ids["token"]), request.body["type"]
    if answer is None:
        raise RefusedError(404, 10062, "Unknown interaction")
    answer.respond(kind, request.body.get("data") or {}, request.uploads)
    if request.query.get("with_response", "").lower() not in ("1", "true"):
        return None
    interaction, resource = {"id": str(answer.id), "type": answer.kind}, {"type": kind}
    if answer.messages:
        interaction["response_message_id"] = str(answer.original.id)
        interaction["response_message_loading"] = answer.original.loading
        interaction["response_message_ephemeral"] = answer.original.private
    if kind in (REPLY, UPDATE):
        resource["message"] = answer.original.payload()
    return {"interaction": interaction, "resource": resource}


@route("POST", WEBHOOK)
def followup(request):
    return request.answer.follow_up(request.body, request.uploads).payload()


@route("GET", WEBHOOK + "/messages/{message}")
def get_reply(request):
    return request.answer.find(request.ids["message"]).payload()


@route("PATCH", WEBHOOK + "/messages/{message}")
def edit_reply(request):
    return request.answer.edit(request.answer.find(request.ids["message"]), request.body, request.uploads).payload()


@route("DELETE", WEBHOOK + "/messages/{message}")
def delete_reply(request):
    request.answer.delete(request.answer.find(request.ids["message"]))


@route("GET", CHANNEL)
def get_channel(request):
    return request.channel.payload()


@route("PATCH", CHANNEL)
def edit_channel(request):
    channel, body = request.channel, request.body
    if not channel.parent or body.get("locked"):
        raise RefusedError(403, 50013, "Missing Permissions")
    channel.require_open(reopening=body.get("archived") is False)
    channel.name = body.get("name", channel.name)
    channel.set_state(archived=body.get("archived", channel.archived), locked=False)
    return channel.payload()


@route("POST", CHANNEL + "/messages")
def send(request):
    channel, body, now = request.channel, request.body, request.fake.now()
    if channel.kind == places.FORUM:
        raise RefusedError(400, 50008, "Cannot send messages in a non-text channel")
    replying = places.HISTORY if body.get("message_reference") else 0
    channel.require(
        (places.SEND_IN_THREADS if channel.parent else places.SEND) | request.content_permissions | replying
    )
    earlier, sent_at = channel.nonces.get(str(body.get("nonce")), (None, now))
    if earlier and body.get("enforce_nonce") and now - sent_at < NONCE_SECONDS:
        if earlier.deleted:
            raise RefusedError(404, 10008, "Unknown Message")
        return earlier.payload()
    message = channel.create(body, request.uploads, parse=["users", "roles", "everyone"])
    if message.nonce is not None:
        channel.nonces[str(message.nonce)] = message, now
    return message.payload()


@route("GET", CHANNEL + "/messages")
def history(request):
    channel, query = request.channel, request.query
    if channel.kind == places.VOICE and not channel.permissions(request.fake.bot_user) & places.bits("connect"):
        raise RefusedError(403, 50001, "Missing Access")
    if not channel.permissions(request.fake.bot_user) & places.HISTORY:
        return []
    limit, before = int(query.get("limit", 50)), int(query.get("before", 1 << 64))
    newest_first = (message for message in reversed(channel.posted.values()) if message.id < before)
    if "after" in query:
        page = list(takewhile(lambda message: message.id > int(query["after"]), newest_first))[-limit:]
    else:
        page = islice(newest_first, limit)
    # Only a message's creation carries its nonce.
    return [message.payload() | {"nonce": None} for message in page]


@route("GET", MESSAGE)
def get_message(request):
    request.channel.require(places.HISTORY)
    return request.message.payload() | {"nonce": None}


@route("PATCH", MESSAGE)
def edit(request):
    message = request.message
    if message.author is not request.fake.bot_user:
        raise RefusedError(403, 50005, "Cannot edit a message authored by another user")
    message.channel.require(request.content_permissions)
    message.channel.edit(message, request.body, request.uploads)
    return message.payload()


@route("DELETE", MESSAGE)
def delete(request):
    message = request.message
    if message.author is not request.fake.bot_user:
        raise RefusedError(403, 50013, "Missing Permissions")
    message.delete()


@route("POST", CHANNEL + "/threads", MESSAGE + "/threads")
def create_thread(request):
    channel, name = request.channel, request.body.get("name", "")
    if channel.kind != places.TEXT:
        raise RefusedError(400, 50024, "Cannot execute action on this channel type")
    starter_id = request.message.id if "message" in request.ids else None
    public = starter_id or request.body.get("type") == places.THREAD
    channel.require(places.CREATE_THREADS if public else places.bits("create_private_threads"))
    refuse_invalid([] if 1 <= len(name) <= 100 else [f"a thread's name has {len(name)} characters"])
    if starter_id in request.fake.channels:
        raise RefusedError(400, 160004, "A thread has already been created for this message")
    return channel.thread(name, starter_id, private=not public).payload()


@route("PUT", CHANNEL + "/thread-members/{user}")
def add_thread_member(request):
    thread, user = request.channel, request.ids["user"]
    if not thread.parent:
        raise RefusedError(400, 50024, "Cannot execute action on this channel type")
    thread.require_open()
    member = request.fake.bot_user if user == "@me" else request.fake.users.get(int(user))
    if member is None:
        raise RefusedError(404, 10013, "Unknown User")
    if member not in thread.thread_members:
        thread.thread_members.append(member)
