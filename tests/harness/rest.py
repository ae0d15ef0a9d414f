"""The fake's HTTP side: reading, logging, limiting and spoiling calls on their way to the routes."""

import json
import socket
import struct
import traceback
from functools import partial

from aiohttp import web

from tests.harness.faults import MISTAKE_CODES, Call, RefusedError, emoji_errors
from tests.harness.routes import ROUTES, Request

PREFIX = "/api/v10"


def application(fake):
    app = web.Application(client_max_size=25 * 1024 * 1024)
    app.router.add_get("/gateway", fake.gateway.serve)
    app.router.add_get("/gateway/", fake.gateway.serve)
    for method, path, handler in ROUTES:
        app.router.add_route(method, PREFIX + path, partial(_serve, fake, handler))
    app.router.add_get("/attachments/{folder}/{file}/{name}", partial(_serve, fake, download))
    app.router.add_route("*", "/{path:.*}", partial(_unknown, fake))
    return app


def download(request):
    file = request.fake.files.get(int(request.ids["file"]))
    if file is None:
        raise RefusedError(404, 0, "Not Found")
    return file.data


async def _unknown(fake, http):
    fake.mistakes.append(f"the fake has no route for {http.method} {http.path}")
    return _response(404, {"code": 0, "message": "404: Not Found"})


async def _serve(fake, handler, http):
    try:
        request = Request(fake, http.match_info, http.query, *await _read(http))
    except ConnectionError:
        return _response(400, None)
    answer = fake.answers.get(request.ids.get("token"))
    channel_id = answer.channel.id if answer else int(request.ids.get("channel", 0)) or None
    call = Call(handler.__name__, http.method, http.path.removeprefix(PREFIX), fake.now(), channel_id, request.body)
    fake.calls.append(call)
    fault = next((fault for fault in fake.faults if fault.take(call)), None)
    if not fake.keep_bodies:
        call.body = None
    if fault and not fault.after:
        await fault.strike()
    if fault is None or fault.after or fault.holds or fault.status == 200:
        call.status, data, headers = _run(handler, request, call, http.headers.get("Authorization"))
    if fault and fault.after:
        await fault.strike()
    if fault and fault.status == 200:
        headers |= {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": str(fault.retry_after)}
    elif fault and not fault.holds:
        if answer:
            answer.excuse()
            if fault.after and call.kind == "callback":
                fake.unconfirmed.add(call.path)
        call.status, call.code, headers = fault.status, fault.code, {}
        data = {"code": fault.code, "message": "A fault on demand", "retry_after": fault.retry_after, "global": False}
        if fault.status == 429:
            headers["Retry-After"] = str(fault.retry_after)
        if fault.reset:
            _reset(http.transport)
    return _response(call.status or 500, data, headers)


def _run(handler, request, call, authorization):
    fake, headers = request.fake, {}
    try:
        if "token" not in request.ids and handler is not download:
            if authorization != f"Bot {fake.token}":
                raise RefusedError(401, 0, "401: Unauthorized")
            headers = fake.rate_limits.admit(call) if fake.rate_limits else {}
        if "Retry-After" in headers:
            wait = {"retry_after": float(headers["Retry-After"]), "global": "X-RateLimit-Global" in headers}
            return 429, wait | {"message": "You are being rate limited."}, headers
        if fake.unknown_emoji and (errors := emoji_errors(request.body, fake.unknown_emoji)):
            call.code = 50035  # Not the bot's mistake, since nothing lists the emoji that Discord knows.
            return 400, {"code": call.code, "message": "Invalid Form Body", "errors": errors}, headers
        data = handler(request)
    except RefusedError as refusal:
        call.code = refusal.code
        # Only a second try can tell the bot that a response whose confirmation was lost had arrived.
        if refusal.code in MISTAKE_CODES and not (refusal.code == 40060 and call.path in fake.unconfirmed):
            fake.mistakes.append(f"{call.kind} {call.path}: {refusal.code} {refusal}")
        return refusal.status, {"code": refusal.code, "message": str(refusal)}, headers
    except Exception:
        fake.mistakes.append(f"the fake could not handle {call}:\n{traceback.format_exc()}")
        return 400, {"code": 0, "message": "400: Bad Request"}, headers
    return (204 if data is None else 200), data, headers


async def _read(http):
    if not http.content_type.startswith("multipart/"):
        return json.loads(await http.read() or "{}"), {}
    body, uploads = {}, {}
    async for part in await http.multipart():
        data = bytes(await part.read())
        if part.name == "payload_json":
            body = json.loads(data)
        else:
            uploads[part.name.removeprefix("files[").removesuffix("]")] = part.filename, data
    return body, uploads


def _reset(transport):
    if transport is not None:
        # With no time to linger, closing sends a reset and not an orderly end.
        transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        transport.abort()


def _response(status, data, headers=None):
    # discord.py retries a 429 only if it has a Via header, and parses JSON only if its type has no charset.
    headers = {"Via": "1.1 fake"} | (headers or {})
    if data is None or isinstance(data, bytes):
        return web.Response(status=status, body=data, headers=headers)
    return web.Response(status=status, body=json.dumps(data).encode(), headers=headers, content_type="application/json")
