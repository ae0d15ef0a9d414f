"""Parties that use one feature beyond plain play, each with the audit of that feature."""

import asyncio
import time
from collections import Counter, defaultdict

from bot.chat.transport import custom_ids
from bot.sessions.competition import HOSTED, terms_by_kind
from bot.sessions.notes import SeatTaken
from tests.harness.messages import DISCORD_EPOCH_MS
from tests.kills.audit import FOLLOWING, INVITATION, REMINDER, differences, members_of
from tests.kills.players import Party, board_of

SIGN_UP_SECONDS = 7


def _saying(channel, words):
    return [message for message in channel.messages if words in message.content]


class Followed(Party):
    """Its games are told again in a following channel, which must hold the same chapters."""

    def __init__(self, fake, *arguments, **options):
        super().__init__(fake, *arguments, **options)
        self.stands = fake.channel(f"following {self.channel.name}")
        self._followed = False

    @property
    def places(self):
        return [self.channel, self.stands]

    def signs_of_life(self, ledger):
        return [*super().signs_of_life(ledger), [(one.id, one.edits) for one in self.stands.messages[-1:]]]

    def told_in(self, channel, sessions):
        return super().told_in(self.channel, sessions)

    def audit(self, sessions, ledger):
        found = [f"doubled: {one}" for one in _saying(self.stands, FOLLOWING)[1:]]
        found += [f"stuck: {one} still has Watch" for one in self.stands.messages if "Watch" in one.labels]
        return found, {
            "games told in a following channel": sum("Go to the table" in one.links for one in self.stands.messages)
        }

    async def _host(self):
        if not self._followed:
            answer = await self.host.slash(self.stands, "game follow", channel=self.channel)
            self._followed = FOLLOWING in answer.public or "already" in answer.private
        else:
            await super()._host()


class CheckingIn(Party):
    """A competition with a set time. Guests check in when they are reminded, and the host never does."""

    def audit(self, sessions, ledger):
        found, reached = [], Counter({"check-ins": 0, "entrants dropped at check-in": 0})
        for hub in (one for one in sessions if one.mode.hub):
            lasted = range(hub.opened_at - DISCORD_EPOCH_MS, (hub.ended_at or 0) - DISCORD_EPOCH_MS + 1)
            reminders = [one for one in _saying(self.channel, REMINDER) if one.id >> 22 in lasted]
            reminded = {member.id for one in reminders for member in one.mentions}
            entrants = {*members_of(hub).values()}
            came = ledger.accepted[hub.id, "check-in"] | (ledger.accepted[hub.id, "join"] - reminded)
            absent = reminded - ledger.pressed[hub.id, "check-in"] - ledger.pressed[hub.id, "join"]
            wrong = [f"lost: the place of {one}" for one in came - entrants]
            wrong += [f"stuck: {one} was paired without checking in" for one in absent & entrants]
            wrong += differences(
                "the", Counter(reminder=bool(hub.attendance.check_in)), Counter(reminder=len(reminders))
            )
            found += [f"{fault}, in competition {hub.id}" for fault in wrong]
            if hub.status == "finished":
                reached["check-ins"] += len(ledger.accepted[hub.id, "check-in"])
                reached["entrants dropped at check-in"] += len(absent)
        return found, reached

    def _gather(self):
        super()._gather()
        self._unchecked = {*self._guests}

    def _last_result(self):
        """Return the newest message if it ends a competition, which is called off if too few come in time."""
        called_off = [one for one in self.channel.messages[-5:] if terms_by_kind()[HOSTED].closed_title in one.text]
        return max(filter(None, [self.channel.finale, *called_off]), key=lambda one: one.id, default=None)

    def _open(self):
        return super()._open(at=f"<t:{int(time.time()) + SIGN_UP_SECONDS}>")

    async def _start(self, board):
        if "Start early" not in board.labels:
            return
        reminded = {member for one in _saying(self.channel, REMINDER) if one.id > board.id for member in one.mentions}
        if self._guests:
            await asyncio.gather(*(guest.press(board, "Join") for guest in self._guests))
            self._guests = []
        elif "Check in" in board.labels and (due := [one for one in self.crowd if one in reminded & self._unchecked]):
            await asyncio.gather(*(guest.press(board, "Check in") for guest in due))
            self._unchecked -= reminded


class LateSeat(Party):
    """One member starts Backstab with bots, and a passer-by takes a bot's seat."""

    def audit(self, sessions, ledger):
        found, count = [], 0
        for session in sessions:
            taken = Counter(session.members[one.member].id for one in session.log if isinstance(one, SeatTaken))
            told, asked = ledger.accepted[session.id, "take-seat"], ledger.pressed[session.id, "take-seat"]
            wrong = differences("the seat taken by", Counter(told | (asked & taken.keys())), taken)
            wrong += [f"lost: the seat of {one}" for one in taken.keys() - {*members_of(session).values()}]
            if taken and len(session.unrated_seats) != len(members_of(session)):
                wrong.append("lost: the mark that makes the game unrated")
            found += [f"{fault}, in {session.id}" for fault in wrong]
            count += taken.total()
        return found, {"seats taken late": count}

    def _gather(self):
        super()._gather()
        self._passer_by = self.rng.choice([one for one in self.crowd if one is not self.host])

    async def _move(self, board):
        if self._passer_by and "Watch" in board.labels and self.rng.random() < 0.6:
            card = (await self._passer_by.press(board, "Watch")).panel
            if card and "Take a seat" in card.labels:
                await self._passer_by.press(card, "Take a seat")
            self._passer_by = None
        else:
            await super()._move(board)


class ByPost(Party):
    """Two members play by post, each game in a new thread. They wait for each turn's ping, so a lost one stops them."""

    def __init__(self, fake, *arguments, **options):
        super().__init__(fake, *arguments, **options)
        self._pings = defaultdict(set)
        fake.watchers.append(self._note_ping)

    @property
    def done(self):
        return super().done and not self._unfinished()

    def audit(self, sessions, ledger):
        found = [f"doubled: the ping for (session, prompt) {key}" for key, sent in self._pings.items() if len(sent) > 1]
        found += [f"doubled: {one}" for thread in self.channel.threads for one in self._invitations(thread)[1:]]
        found += [f"lost: the clock of {one.id}" for one in sessions if one.turn_seconds != self.options["clock"]]
        return found, {"games by post": sum(one.by_post for one in sessions), "pings by post": len(self._pings)}

    def _invitations(self, thread):
        return _saying(self.channel, f"{INVITATION} {thread.mention}")

    def _unfinished(self):
        return [one for one in self.channel.threads if not one.finale and (one.posted or self._invitations(one))]

    def _note_ping(self, message):
        if message.channel.parent is self.channel and not message.embeds and (board := board_of(message.channel)):
            self._pings[_prompt_of(board)].add(message)

    async def _host(self):
        """Open a game if none is under way. A kill before the answer can lead to two, and then both are played."""
        unfinished = self._unfinished()
        self.finales = sum(bool(one.finale) for one in self.channel.threads)
        if not (unfinished or self.done):
            self._asked = True
            self._asked = bool((await self._open()).private)
        for board in filter(None, map(board_of, unfinished)):
            if "Decline" in board.labels:
                await self._guests[0].press(board, "Join")
            elif "Start" in board.labels:
                await self.host.press(board, "Start")

    async def _move(self, board):
        if any(not one.deleted for one in self._pings.get(_prompt_of(board), ())):
            await super()._move(board)


def _prompt_of(board):
    return custom_ids.parse(board.controls[0]["custom_id"])[:2]
