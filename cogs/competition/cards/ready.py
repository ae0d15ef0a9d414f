"""What sets a competition's table apart in the chat: its Ready board, its ping, its walkover and its way back."""

from bot.render.cards import GREEN, Button, Card, Field, Row
from bot.render.look import Lobby, look_of
from bot.render.roster import fits_a_phone, full_rosters
from bot.render.story import names_of
from bot.render.text import applicable, countdown, counted, escape, listed
from bot.sessions.competition import TABLE, Fixture, Terms, terms_by_kind
from bot.sessions.session import Session
from bot.sessions.waiting import unready

_READY = Button("ready", "Ready", GREEN, "✅")


def _terms() -> Terms:
    return terms_by_kind()[TABLE]


def title_of(fixture: Fixture) -> str:
    title = _terms().title.format(round=fixture.round, table=fixture.table)
    return f"{title} · Game {fixture.game}" if fixture.game > 1 else title


def way_back(fixture: Fixture) -> Field:
    return Field("🏆 What next", _terms().footer.format(hub=f"<#{fixture.hub_channel}>"))


def ready_card(
    session: Session, fixture: Fixture, call: str, deadline: float, rules: Button, *, nameless: bool
) -> Card:
    """Say who is drawn at the table, as what, and who is ready. `call` mentions those who are not."""
    look, awaited = look_of(session.mode), unready(session)
    lobby = Lobby(session.content, session.options, session.picks, session.attendance.pace)
    badges = ["⏳" if seat.member in awaited else "✅" for seat in session.attendance.seats]
    unrated = len(session.unrated_seats)
    closing = applicable(
        (True, _terms().signup.format(when=countdown(deadline))),
        (bool(fixture.fewest), f"-# If fewer than {fixture.fewest} come, bots fill in, and score nothing."),
        (unrated, f"-# Unrated for {counted(unrated, 'player')}: nothing is earned by them or against them."),
    )
    rows: list[Row] = [*look.lobby(lobby).rows, [_READY, rules]]
    title, content = f"{look.emoji} {title_of(fixture)}", f"{call}, press **Ready**." if call else ""
    names = names_of(session, nameless=nameless)
    for roster in full_rosters(badges, names, lambda seat: look.describe(lobby, session.picks[seat])):
        text = "\n".join([f"**{look.variant}:** {look.pitch}", roster, *closing])
        card = Card(title, text, content, look.colour, rows=rows, session=session.id)
        if fits_a_phone(card):
            break
    return card


def unplayed_card(session: Session, fixture: Fixture, *, nameless: bool) -> Card:
    """Say why a table closed without a game."""
    look, names = look_of(session.mode), names_of(session, nameless=nameless)
    if session.status != "abandoned":
        why = f"**{_terms().closed_title}.** {_terms().called_off}"
    elif names:
        why = f"**{listed(map(escape, names))}** wins by walkover. Nobody's rating changes."
    else:
        why = f"**{_terms().closed_title}.** {_terms().nobody_came}"
    return Card(f"{look.emoji} {title_of(fixture)}", why, colour=look.colour, fields=[way_back(fixture)])


def summons(session: Session, fixture: Fixture, users: list[int], deadline: float) -> Card:
    """Give the one ping that calls members to their table."""
    named, link = (
        " ".join(f"<@{user}>" for user in users),
        f"https://discord.com/channels/{session.guild_id}/{session.channel_id}",
    )
    text = _terms().invitation.format(members=named, round=fixture.round, link=link, when=countdown(deadline))
    return Card(content=text, pings=users)
