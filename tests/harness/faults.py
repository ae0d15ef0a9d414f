"""The call log's entries, and the ways in which a call can go wrong."""

import asyncio
import re
import time
from dataclasses import dataclass, field

MISTAKE_CODES = {40060, 50006, 50035}


class RefusedError(Exception):
    """An error response of Discord's."""

    def __init__(self, status, code, message):
        super().__init__(message)
        self.status, self.code = status, code


def refuse_invalid(found):
    if found:
        raise RefusedError(400, 50035, "Invalid Form Body: " + "; ".join(found))


def emoji_errors(value, unknown):
    """Return Discord's tree of errors for the emoji in a request's body that are `unknown` to it."""
    if isinstance(value, dict) and value.get("emoji", {}).get("name") in unknown:
        return {"emoji": {"name": {"_errors": [{"code": "INVALID_EMOJI", "message": "Invalid emoji"}]}}}
    parts = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    return {str(key): errors for key, part in parts if (errors := emoji_errors(part, unknown))}


@dataclass(slots=True)
class Call:
    """One REST request; `kind` is the name of its handler, such as send, edit or callback."""

    kind: str
    method: str
    path: str
    at: float
    channel_id: int | None = None
    body: object = field(default=None, repr=False)
    status: int | None = None
    code: int | None = None


class Fault:
    """Trouble for the next calls that match: an error status, a reset connection or a wait.

    With the status 200, the call succeeds and empties its bucket, which refills in `retry_after` seconds.
    """

    def __init__(
        self, kinds, status=None, *, code=0, reset=False, after=False, times=1, retry_after=1.0, channel=None, text=None
    ):
        self.kinds, self.channel, self.text = kinds.split(), channel, text
        self.status, self.code, self.reset, self.retry_after = status, code, reset, retry_after
        self.after, self.times = after, times
        self.hits = 0
        self.waiting = 0
        self._reached, self._released = asyncio.Event(), asyncio.Event()

    @property
    def holds(self):
        return self.status is None and not self.reset

    def take(self, call):
        """Count the call against this fault if it matches."""
        if (
            self._released.is_set()
            or (self.times is not None and self.hits >= self.times)
            or not (call.kind in self.kinds or "*" in self.kinds)
            or (self.channel is not None and call.channel_id != self.channel.id)
            or (self.text is not None and not re.search(self.text, str(call.body)))
        ):
            return False
        self.hits += 1
        return True

    async def strike(self):
        self._reached.set()
        if self.holds:
            self.waiting += 1
            try:
                await self._released.wait()
            finally:
                self.waiting -= 1

    async def reached(self):
        """Wait until a call has run into this fault."""
        await asyncio.wait_for(self._reached.wait(), 10)

    def release(self):
        """End the fault, and let held calls go on."""
        self._released.set()


class RateLimits:
    """Fixed windows for each kind of call in each channel, and one for the whole bot."""

    def __init__(self, calls=5, seconds=5.0, overall=50, clock=time.monotonic):
        self.calls, self.seconds, self.overall, self.clock = calls, seconds, overall, clock
        self._windows = {}

    def admit(self, call):
        """Give the headers for the call's response; a Retry-After among them means that it is refused."""
        left, wait = self._spend("overall", self.overall, 1.0)
        if left < 0:
            return {"Retry-After": f"{wait:.3f}", "X-RateLimit-Global": "true", "X-RateLimit-Scope": "global"}
        if call.channel_id is None:
            return {}
        left, wait = self._spend((call.kind, call.channel_id), self.calls, self.seconds)
        headers = {
            "X-RateLimit-Bucket": call.kind,
            "X-RateLimit-Limit": str(self.calls),
            "X-RateLimit-Remaining": str(max(left, 0)),
            "X-RateLimit-Reset": f"{time.time() + wait:.3f}",
            "X-RateLimit-Reset-After": f"{wait:.3f}",
        }
        return headers if left >= 0 else headers | {"Retry-After": f"{wait:.3f}", "X-RateLimit-Scope": "user"}

    def _spend(self, key, allowance, seconds):
        now = self.clock()
        ends, left = self._windows.get(key, (now, 0))
        if now >= ends:
            ends, left = now + seconds, allowance
        self._windows[key] = ends, left - 1
        return left - 1, ends - now + 0.001
