"""What sets a competition's table apart in the chat: its Ready board, its ping, its walkover and its way back."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.language import tr, translated, trn
from bot.render.boards import SignUpCards, addressed, pings
from bot.render.cards import GREEN, Button, Card, Field, Row
from bot.render.lobby import RULES, draft_of, worded
from bot.render.roster import fits_a_phone, full_rosters
from bot.render.story import names_of
from bot.render.text import applicable, countdown, escape, listed
from bot.sessions.competition import Competition
from bot.sessions.session import Session
from cogs.competition.cards.guide import OVER_DAYS
from cogs.competition.service.over_days import lapses_at
from cogs.competition.service.ready import FixturePolicy, unready


def call(users: list[int], until: int) -> Card:
    """Tell members that their opponent is waiting."""
    text = tr(
        "⚔️ {members}, your opponent is ready. Press **Ready** to play now. Their Ready ends {when}.",
        members=pings(users),
        when=countdown(until),
    )
    return Card(content=text, pings=users)


class FixtureCards(SignUpCards):
    """The cards of one table of a competition."""

    def __init__(self, session: Session, competition: Competition) -> None:
        super().__init__(session, competition)
        self._policy = FixturePolicy(session, competition)
        self._fixture = self._policy.fixture

    def title(self) -> str:
        return f"{self.look.emoji} {self._policy.title}"

    def how_it_starts(self, deadline: float, *, nameless: bool) -> str:
        if not self._fixture.deadline:
            return super().how_it_starts(deadline, nameless=nameless)
        session, names = self.session, names_of(self.session, nameless=nameless)
        lapses = lapses_at(session)
        lines = [tr("The deadline is {when}.", when=countdown(self._fixture.deadline))]
        for seat, name in enumerate(map(escape, names)):
            if (presence := session.presence_at(seat)) and presence.readiness:
                lines.append(
                    trn(
                        "{name} has been Ready in {count} hour.",
                        "{name} has been Ready in {count} hours.",
                        presence.readiness.hours,
                        name=name,
                    )
                )
        lines += [tr("✅ Ready ends {when}.", when=countdown(moment)) for moment in lapses.values()]
        return "\n".join([*lines, f"-# {tr(OVER_DAYS)}"])

    def lobby(self, deadline: float, buttons: Sequence[Button], *, nameless: bool) -> Card:
        """Say who is drawn at the table, as what, and who is ready."""
        session, look = self.session, self.look
        awaited = unready(session)
        lobby = draft_of(session)
        names = names_of(session, nameless=nameless)
        badges = ["⏳" if seat.member in awaited else "✅" for seat in session.attendance.seats]
        fewest = self._fixture.fewest
        unrated = len(session.unrated_seats)
        closing = applicable(
            (True, self.how_it_starts(deadline, nameless=nameless)),
            (fewest, "-# " + tr("If fewer than {fewest} come, bots fill in, and score nothing.", fewest=fewest)),
            (
                unrated,
                "-# "
                + trn(
                    "Unrated for {count} player: nothing is earned by them or against them.",
                    "Unrated for {count} players: nothing is earned by them or against them.",
                    unrated,
                ),
            ),
        )
        rows: list[Row] = [*look.lobby(lobby).rows, [Button("ready", tr("Ready"), GREEN, "✅"), *worded([RULES])]]
        due = addressed(session, awaited, [escape(name) for name in names])
        content = tr("{name}, press **Ready**.", name=listed(due)) if due else ""
        for roster in full_rosters(badges, names, lambda seat: look.describe(lobby, session.picks[seat])):
            text = "\n".join([f"**{tr(look.variant)}:** {tr(look.pitch)}", roster, *closing])
            card = Card(self.title(), text, content, look.colour, rows=rows, session=session.id)
            if fits_a_phone(card):
                break
        return card

    def unplayed(self, *, nameless: bool) -> Card:
        if self.session.status != "abandoned":
            why = f"**{translated(self.terms.closed_title)}.** {translated(self.terms.called_off)}"
        elif self._fixture.deadline and len(self.session.picks) > 1:
            why = tr("**The deadline passed before this game was played.** Nobody's rating changes.")
        elif names := names_of(self.session, nameless=nameless):
            why = tr("**{name}** wins by walkover. Nobody's rating changes.", name=listed(map(escape, names)))
        else:
            why = f"**{translated(self.terms.closed_title)}.** {translated(self.terms.nobody_came)}"
        return Card(self.title(), why, colour=self.look.colour, fields=[self._way_back()])

    def summons(self, users: list[int], deadline: float) -> Card:
        link = f"https://discord.com/channels/{self.session.guild_id}/{self.session.channel_id}"
        text = translated(self.terms.invitation).format(
            members=pings(users),
            round=self._fixture.round,
            link=link,
            when=countdown(self._fixture.deadline or deadline),
        )
        return Card(content=text, pings=users)

    def finale(self, card: Card, buttons: Sequence[Button], afterwards: Sequence[Button]) -> Card:
        return replace(card, fields=[self._way_back()], rows=[[*buttons]])

    def _way_back(self) -> Field:
        return Field(tr("🏆 What next"), translated(self.terms.footer).format(hub=f"<#{self._fixture.hub_channel}>"))
