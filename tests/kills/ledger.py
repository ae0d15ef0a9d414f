"""What members clicked and what they were told, taken from Discord's side alone."""

from collections import Counter, defaultdict

from bot.chat.transport import custom_ids
from tests.harness.answers import ACKNOWLEDGE, REPLY, UPDATE

DEFERRED_SECONDS = 1.5
SHORTCUT = "a shortcut"
"""Stands for the run of moves that the bot chooses at one click."""
REFUSALS = "Too late", "It is not your move", "That game is over"
NOT_PLAYED = "nothing was played", "You have not rolled yet"
RECEIPTS = "You are checked in", "🪑 You have taken over"


def verdict(answer, body):
    """Say what a click's first response told its member: "made", "refused" or "unknown"."""
    kind, data = body["type"], body.get("data") or {}
    private = kind == REPLY or answer.source.private
    content = str(data.get("content"))
    if private and (any(words in str(data) for words in NOT_PLAYED) or content.startswith(REFUSALS)):
        return "refused"
    if kind == UPDATE or (kind == REPLY and (data.get("embeds") or content.startswith(RECEIPTS))):
        return "made"
    # A slow click is deferred before its move is stored, and a quick one only after.
    return "made" if kind == ACKNOWLEDGE and answer.seconds < DEFERRED_SECONDS else "unknown"


class Ledger:
    """Counts, for each session, the (prompt number, member id, move) that were `sent`, `made` and `refused`.

    `pressed` has the ids of the members who sent each (session, verb), and `accepted` those who were told that it held.
    `progress` counts the accepted moves in each channel.
    """

    def __init__(self, fake):
        self.fake = fake
        self.sent, self.made, self.refused = defaultdict(Counter), defaultdict(Counter), defaultdict(Counter)
        self.pressed, self.accepted = defaultdict(set), defaultdict(set)
        self.progress, self.calls = Counter(), Counter()

    def enter_calls(self):
        """Take the calls that have been served out of the fake's log."""
        served = [call for call in self.fake.calls if call.status]
        self.fake.calls[:] = [call for call in self.fake.calls if not call.status]
        for call in served:
            self.calls[call.kind] += 1
            if call.kind == "callback" and call.status < 300:
                answer = self.fake.answers[call.path.split("/")[3]]
                if control := _control(answer):
                    self._enter_response(answer, control, verdict(answer, call.body))

    def close_life(self):
        """Enter all that a dead bot was sent and said, and give its interactions. Their tokens died with it."""
        self.enter_calls()
        answers = [*self.fake.answers.values()]
        for answer in answers:
            if control := _control(answer):
                self.sent[control.session].update(_moves(answer, control))
                self.pressed[control.session, control.verb].add(answer.member.id)
        for kept in (self.fake.answers, self.fake.awaited, self.fake.files, self.fake.calls):
            kept.clear()
        return answers

    def _enter_response(self, answer, control, told):
        if told == "unknown":
            return
        (self.made if told == "made" else self.refused)[control.session].update(_moves(answer, control))
        if told == "made":
            self.accepted[control.session, control.verb].add(answer.member.id)
        if told == "made" and (control.verb == "next" or _moves(answer, control)):
            self.progress[answer.channel] += 1


def _control(answer):
    control = custom_ids.parse(answer.data.get("custom_id", ""))
    return control._replace(session=int(control.argument)) if control and control.verb == "take-seat" else control


def _moves(answer, control):
    if control.verb in ("gauntlet-repeat", "gauntlet-finish"):
        return [(control.number, answer.member.id, SHORTCUT)]
    names = answer.data.get("values", [control.argument])[0].split("+") if control.verb == "move" else ()
    return [(control.number, answer.member.id, name) for name in names]
