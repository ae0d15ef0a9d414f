"""What a lobby shows: its players, its controls, and how it starts."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from bot.games.game import Mode
from bot.games.registry import modes_of
from bot.language import later, tr, translated, trn
from bot.render.cards import BLUE, GREEN, RED, Button, Card, Choice, Row, Select
from bot.render.look import Lobby, Panel, look_of
from bot.render.regalia import TableRegalia
from bot.render.roster import brief_rosters, fits_a_phone, full_rosters, seat_line, titled
from bot.render.story import names_of
from bot.render.text import applicable, countdown, duration, escape, lines_within, listed, short_names, shorten
from bot.sessions import check_in, speeds
from bot.sessions.lobby import kept_for
from bot.sessions.session import Session
from bot.sessions.typed_names import untitled

RULES = Button("rules", later("Rules"), emoji="📜")
SPEEDS = [
    Choice(str(speeds.LIVE), later("Live"), later("This server's usual clock"), "⚡"),
    Choice(str(speeds.RELAXED), later("Relaxed"), later("5 minutes a turn"), "☕"),
    Choice(str(speeds.BY_POST), later("By post"), later("A day a turn, in a thread, with a ping for each"), "📬"),
]
_HOST_OPTIONS = Button("host-options", later("Options"))
_PLAYERS = Button("players", later("Players"))
_INVITED_NAMED = 3
_LOBBY_NAME = 130


def worded(buttons: Iterable[Button]) -> list[Button]:
    """Translate the labels of buttons that may be constants."""
    return [replace(button, label=tr(button.label)) for button in buttons]


def draft_of(session: Session, *, nameless: bool = False) -> Lobby:
    options = untitled(session.options) if nameless else session.options
    return Lobby(session.content, options, session.picks, session.attendance.pace)


def other_rules(mode: Mode) -> list[Mode]:
    return [other for other in modes_of(mode.game).values() if other is not mode]


def _badges(session: Session) -> list[str]:
    if current := check_in.current(session):
        return ["⏳" if seat.member in current.awaited else "✅" for seat in session.attendance.seats]
    host = session.attendance.host
    return ["🤖" if seat.member is None else "👑" if seat.member == host else "👤" for seat in session.attendance.seats]


def _titles(session: Session) -> list[str]:
    return [translated(session.attached[TableRegalia][username].title) for username in session.usernames()]


def how_host_starts(session: Session, deadline: float, *, nameless: bool) -> str:
    host = escape(shorten(session.name_of(session.attendance.host), _LOBBY_NAME))
    starts = tr("**The host** starts the game.") if nameless else tr("**{host}** starts the game.", host=host)
    if session.attendance.host != 0 and not nameless:  # Whoever opened the table is its member 0.
        starts = tr("**{host}** is the host now, and starts the game.", host=host)
    fewest, most = session.seating.limits()
    invitations = [*_invitations(session, nameless=nameless)]
    open_to_all = len(session.picks) < most and not invitations
    call = applicable((open_to_all, tr("Press **Join** to play.")), (True, starts))
    small_print = applicable(
        (session.seating.bots and len(session.picks) < fewest, tr("Bots fill any seats that it needs.")),
        (True, tr("Left idle, it closes {when}.", when=countdown(deadline))),
    )
    return "\n".join([*invitations, " ".join(call), f"-# {' '.join(small_print)}"])


def _invitations(session: Session, *, nameless: bool) -> Iterator[str]:
    presence = session.attendance.presence

    def named(members: Sequence[int]) -> str:
        if nameless or len(members) > _INVITED_NAMED:
            return trn("{count} member", "{count} members", len(members))
        return listed(f"**{name}**" for name in short_names([session.name_of(one) for one in members], _LOBBY_NAME))

    if awaited := kept_for(session):
        yield tr("Waiting for {names} to **Join** or **Decline**.", names=named(awaited))
    if declined := [member for member, one in presence.items() if one.declined]:
        yield trn("{names} declined.", "{names} declined.", len(declined), names=named(declined))
    if unpinged := [member for member, one in presence.items() if one.invited and one.unpinged]:
        yield trn(
            "I have not pinged {names}, who passed on an invitation a short while ago.",
            "I have not pinged {names}, who passed on an invitation a short while ago.",
            len(unpinged),
            names=named(unpinged),
        )


def _speed_line(session: Session) -> str:
    turn = duration(session.turn_seconds)
    if session.by_post:
        return tr("By post: {time} a turn", time=turn)
    return (
        tr("Relaxed: {time} a turn", time=turn)
        if session.attendance.clock == speeds.RELAXED
        else tr("Live: {time} a turn", time=turn)
    )


def _speed_rows(session: Session) -> list[Row]:
    choices = [replace(one, label=tr(one.label), description=tr(one.description or "")) for one in SPEEDS]
    select = Select("speed", _speed_line(session), choices, disabled=speeds.is_fixed(session))
    return [select] if speeds.has_speeds(session) else []


def _host_buttons(session: Session) -> list[Button]:
    """Return the host's rarer buttons, which are the first to leave a crowded board."""
    has_bot = session.seating.bots and any(seat.member is None for seat in session.attendance.seats)
    switches = [
        Button(f"switch:{one.rules}", tr("Switch to {rules}", rules=tr(look_of(one).variant)))
        for one in other_rules(session.mode)
    ]
    return [Button("remove-bot", tr("Remove bot")), *switches] if has_bot else switches


def host_card(session: Session) -> Card:
    """Return the private panel with the host's controls that a board may have no room for."""
    rows = [*_speed_rows(session), _host_buttons(session)]
    return Card(content=tr("Your table's options. The lobby shows each change."), rows=rows, session=session.id)


def _lobby_controls(session: Session, panel: Panel, start: Button, *more: Button, crowded: bool = False) -> list[Row]:
    attendance, seating = session.attendance, session.seating
    buttons = [Button("join", tr("Join"), BLUE), start]
    if check_in.current(session):
        buttons.insert(0, Button("check-in", tr("Check in"), GREEN))
    if seating.bots:
        buttons.append(Button("add-bot", tr("Add bot"), disabled=len(attendance.seats) >= seating.limits()[1]))
    if any(one.invited for one in attendance.presence.values()):
        buttons.append(Button("decline", tr("Decline")))
    speed_rows = _speed_rows(session)
    # A message has five rows, and the buttons may take three. On a phone, a set-up's text comes before the speeds.
    speeds_leave = speed_rows and (len(panel.rows) > 1 or (crowded and panel.text))
    hosts = _host_buttons(session)
    if speeds_leave or (crowded and hosts):
        hosts = [_HOST_OPTIONS]
    selects = panel.rows if speeds_leave else [*panel.rows, *speed_rows]
    extras = [Button("rename", tr("Change name")), *worded([*panel.extras, RULES, *more, *hosts])]
    return [[*buttons, Button("leave", tr("Leave"), RED)], *selects, extras[:5], extras[5:]]


def with_roster(card: Card, session: Session, panel: Panel, start: Button, *, nameless: bool) -> Card:
    """Complete a lobby's card with the pitch, the controls, and the fullest list of players that fits a phone."""
    look = look_of(session.mode)
    lobby = draft_of(session, nameless=nameless)
    names = names_of(session, nameless=nameless)
    heading = tr("**Players · {taken} of {seats}**", taken=len(names), seats=session.seating.limits()[1])
    if waiting := len(session.attendance.waiting):
        heading = tr(
            "**Players · {taken} of {seats} · {waiting} on the waiting list**",
            taken=len(names),
            seats=session.seating.limits()[1],
            waiting=waiting,
        )
    other_looks = [look_of(mode) for mode in other_rules(session.mode)]
    pitch = f"**{tr(look.variant)}:** {tr(look.pitch)}" if other_looks else tr(look.pitch)

    def filled(roster: str, rows: list[Row], others: Sequence[str] = (), lead: str = pitch) -> Card:
        has_select = any(isinstance(row, Select) and row.action == "speed" for row in rows)
        speed = f"**{_speed_line(session)}**" if session.attendance.clock and not has_select else ""
        lines = [lead, panel.text, speed, heading, roster, card.text, *others]
        return replace(card, text="\n".join(filter(None, lines)), rows=rows)

    def ever_shorter() -> Iterator[Card]:
        rows = _lobby_controls(session, panel, start)
        others = [
            tr("-# Or **{rules}:** {pitch}", rules=tr(other.variant), pitch=tr(other.pitch)) for other in other_looks
        ]
        fewer_rows = _lobby_controls(session, panel, start, crowded=True)
        lead = "" if panel.text else pitch  # A set-up's own text says enough of what the game is.
        titles = [] if nameless else _titles(session)
        for roster in full_rosters(
            _badges(session), names, lambda seat: look.describe(lobby, session.picks[seat]), titles
        ):
            yield filled(roster, rows, others)
            yield filled(roster, rows)
            yield filled(roster, fewer_rows)
            yield filled(roster, fewer_rows, lead=lead)
        rows = _lobby_controls(session, panel, start, _PLAYERS, crowded=True)
        yield from (filled(roster, rows, lead=lead) for roster in brief_rosters(names))

    for shown in ever_shorter():
        if fits_a_phone(shown):
            break
    return shown


def players_card(session: Session, user_id: int) -> Card:
    """List a table's players with their picks, for a member, whose own seats come first."""
    look, lobby, own = look_of(session.mode), draft_of(session), session.seats_of(user_id)
    seats = zip(_badges(session), session.names(), session.picks, _titles(session), strict=True)
    lines = [
        seat_line(badge, escape(name), titled(look.describe(lobby, pick), title)) for badge, name, pick, title in seats
    ]
    ordered = [lines[seat] for seat in sorted(range(len(lines)), key=lambda seat: seat not in own)]
    return Card(
        tr("Players · {count}", count=len(lines)), lines_within(ordered, 4000) or tr("Nobody yet."), colour=look.colour
    )
