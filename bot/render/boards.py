"""The messages of a table: its lobby, its board, its finished chapters and its ping."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from bot.games.game import AnyGame, Mode
from bot.games.registry import find_mode
from bot.language import later, tr, translated, trn
from bot.render.cards import BLUE, GREEN, RED, Button, Card, Field, Row
from bot.render.lobby import RULES, draft_of, how_host_starts, other_rules, with_roster, worded
from bot.render.look import Panel, Scene, look_of
from bot.render.own_cards import OwnCards
from bot.render.story import Chapter, Story, names_of, narrator_of
from bot.render.text import countdown, escape, listed
from bot.sessions import check_in
from bot.sessions.competition import Competition
from bot.sessions.play import only_bots_left
from bot.sessions.session import Session
from bot.sessions.waiting import Wait

REMATCH = Button("rematch", later("Rematch"), GREEN, "🔁")
_MOST_FIELDS = 25
_MOST_PINGED = 75  # As many mentions as fit the text of a message.
_CLOCKS = {
    "turn": later("turn ends {when}"),
    "window": later("turn ends {when}"),
    "press": later("plays on {when}"),
    "paused": later("paused, resumes {when}"),
    "deserted": later("all away, closes {when}"),
}
_CLOSED_LOBBY = {
    "stopped": later("This table was closed before it started."),
    "abandoned": later("This table stood empty or idle, so it is closed."),
}


@dataclass(slots=True)
class Additions:
    """The event that collects features' lines of small print and buttons for a lobby, a board or a finale."""

    session: Session
    nameless: bool = False
    footer: list[str] = field(default_factory=list)
    buttons: list[Button] = field(default_factory=list)
    afterwards: list[Button] = field(default_factory=list)
    """Buttons for the second row of a finale."""


def heading(mode: Mode) -> str:
    """Name a ruleset. A game's first is its plain one, and goes by the game's title alone."""
    look = look_of(mode)
    return (
        f"{look.emoji} {tr(look.title)}"
        if mode is find_mode(mode.game)
        else f"{look.emoji} {tr(look.title)}: {tr(look.variant)}"
    )


def mentions(session: Session, members: tuple[int, ...]) -> list[int]:
    return [session.members[member].id for member in members if member in session.members]


def pings(users: Sequence[int]) -> str:
    return " ".join(f"<@{user}>" for user in users)


def addressed(session: Session, members: tuple[int, ...], names: Sequence[str]) -> list[str]:
    """Mention members, each after their seat's escaped name: a client that has not met one shows "@unknown-user"."""
    seated = {seat.member: f"**{name}** " for seat, name in zip(session.attendance.seats, names, strict=True)}
    return [f"{seated.get(one, '')}<@{session.members[one].id}>" for one in members if one in session.members]


class TableCards:
    """The cards that depend on a table's policy. These are a casual table's, and others override what differs."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.look = look_of(session.mode)

    def title(self) -> str:
        return heading(self.session.mode)

    def how_it_starts(self, deadline: float, *, nameless: bool) -> str:
        return how_host_starts(self.session, deadline, nameless=nameless)

    def start_button(self, panel: Panel) -> Button:
        return Button("start", tr("Start"), GREEN, disabled=panel.unready)

    def call_when_full(self, names: Sequence[str]) -> str:
        hosts = addressed(self.session, (self.session.attendance.host,), [escape(name) for name in names])
        return "".join(
            tr("{host}, the table is full: press **Start** when you are ready.", host=host) for host in hosts
        )

    def lobby(self, deadline: float, buttons: Sequence[Button], *, nameless: bool) -> Card:
        """Say what the game is, who is in and what to press."""
        session, look = self.session, self.look
        names = names_of(session, nameless=nameless)
        most = session.seating.limits()[1]
        panel = look.lobby(draft_of(session, nameless=nameless))
        panel = replace(panel, extras=[*panel.extras, *buttons])
        closing = self.how_it_starts(deadline, nameless=nameless)
        if unrated := len(session.unrated_seats):
            closing += "\n-# " + trn(
                "This game is unrated for {count} player: nothing is earned by or against them.",
                "This game is unrated for {count} players: nothing is earned by or against them.",
                unrated,
            )
        content = self.call_when_full(names) if len(names) >= most and not panel.unready else ""
        card = Card(self.title(), closing, content, look.colour, panel.fields, session=session.id)
        return with_roster(card, session, panel, self.start_button(panel), nameless=nameless)

    def unplayed(self, *, nameless: bool) -> Card:
        """Say why the table closed without a game."""
        if thread := self.session.attendance.moved_to:
            return Card(
                self.title(),
                tr("This table has moved to <#{thread}>, to play by post.", thread=thread),
                colour=self.look.colour,
            )
        why = tr(_CLOSED_LOBBY.get(self.session.status, later("This table is closed.")))
        return Card(self.title(), f"{why} {tr('Open another with `/play`.')}", colour=self.look.colour)

    def summons(self, users: list[int], deadline: float) -> Card:
        """Return the ping that calls members to the lobby."""
        return Card(
            content=tr("{mentions} 📯 You are invited. Press **Join** to play.", mentions=pings(users)), pings=users
        )

    def finale(self, card: Card, buttons: Sequence[Button], afterwards: Sequence[Button]) -> Card:
        """Add what to do next to a game's last message."""
        mode = self.session.mode
        others = other_rules(mode) if mode is find_mode(mode.game) else []
        offers = [
            Button(f"rematch:{one.rules}", tr("Try {rules}", rules=tr(look_of(one).variant)), BLUE, look_of(one).emoji)
            for one in others
        ]
        return replace(
            card, rows=[worded([REMATCH, *buttons]), [*offers, *worded([*self.look.afterwards, *afterwards])]]
        )


class SignUpCards(TableCards):
    """The cards of a table that starts by itself, in the words of its competition's terms."""

    def __init__(self, session: Session, competition: Competition) -> None:
        super().__init__(session)
        self.competition = competition
        self.terms = competition.terms

    def title(self) -> str:
        return translated(self.terms.title)

    def how_it_starts(self, deadline: float, *, nameless: bool) -> str:
        if check_in.opens_at(self.session):  # The clock runs to that, and not yet to the start.
            signup = translated(self.terms.signup).format(when=countdown(self.competition.starts_at))
            return f"{signup}\n-# " + tr("Check-in opens 15 minutes before. Only those who check in are paired.")
        text = translated(self.terms.signup).format(when=countdown(deadline))
        if awaited := len(check_in.awaited(self.session)):
            return f"{text}\n" + tr("Press **Check in** to be paired. Still to check in: {count}.", count=awaited)
        if self.competition.name and not nameless and not self.session.mode.hub:  # A hub shows its own name.
            return f"**{escape(self.competition.name)}**\n{text}"
        return text

    def start_button(self, panel: Panel) -> Button:
        return Button("start", tr("Start early"), disabled=not self.session.attendance.seats)

    def call_when_full(self, names: Sequence[str]) -> str:
        return ""

    def unplayed(self, *, nameless: bool) -> Card:
        why = translated(self.terms.called_off)
        if self.session.status == "abandoned":
            why = (
                tr("Too few signed up for a game to be played.")
                if self.session.picks
                else translated(self.terms.nobody_came)
            )
            if (held := self.session.attendance.check_in) and held.awaited:
                why = tr("Too few checked in for a game to be played.")
        return Card(translated(self.terms.closed_title), why, colour=self.look.colour)

    def summons(self, users: list[int], deadline: float) -> Card:
        if role := self.competition.role_id:
            return Card(content=translated(self.terms.invitation).format(role=f"<@&{role}>"), role_pings=[role])
        return super().summons(users, deadline)

    def finale(self, card: Card, buttons: Sequence[Button], afterwards: Sequence[Button]) -> Card:
        title = card.title.replace(tr(self.look.title), translated(self.terms.title), 1)
        card = replace(card, title=title, footer=f"{card.footer} {translated(self.terms.footer)}")
        return super().finale(card, buttons, afterwards)


TABLE_CARDS: dict[str, type[SignUpCards]] = {}
"""The cards of the policies that plugins have brought, by kind of competition."""


def _cards_of(session: Session) -> TableCards:
    if competition := session.competition:
        return TABLE_CARDS.get(competition.kind, SignUpCards)(session, competition)
    return TableCards(session)


def lobby_card(session: Session, deadline: float, *, nameless: bool, buttons: Sequence[Button] = ()) -> Card:
    cards = _cards_of(session)
    return cards.lobby(deadline, buttons, nameless=nameless) if session.live else cards.unplayed(nameless=nameless)


def question_card(session: Session, text: str, action: str, label: str) -> Card:
    """Ask before a step that cannot be taken back."""
    return Card(content=text, rows=[[Button(action, label, RED), Button("play-on", tr("Cancel"))]], session=session.id)


def log_card(session: Session, chapter: Chapter) -> Card:
    return Card(chapter.title, "\n".join(chapter.lines), colour=look_of(session.mode).colour, pictures=chapter.pictures)


def final_card(
    session: Session, chapter: Chapter, buttons: Sequence[Button] = (), afterwards: Sequence[Button] = ()
) -> Card:
    look = look_of(session.mode)
    text = "\n".join(chapter.lines)
    if look.cut_short and session.game and session.status in ("stopped", "abandoned", "lost"):
        text = f"{text}\n{look.cut_short(session.game.view(None))}"
    footer = tr("/game log has the whole story.")
    card = Card(chapter.title, text, "", look.colour, footer=footer, pictures=chapter.pictures, session=session.id)
    return _cards_of(session).finale(card, buttons, afterwards)


def _status_icon(session: Session, seat: int) -> str:
    presence = session.presence_at(seat)
    if presence is None or presence.left:
        return " 🤖"
    return " 💤" if presence.away else " ⏩" if presence.auto else ""


def scene_of(session: Session, game: AnyGame, wait: Wait, deadline: float, *, revealing: bool) -> Scene:
    attendance, prompt = session.attendance, game.prompt()
    due = wait.kind in ("turn", "window") and not revealing and prompt is not None and not prompt.together
    tags = [_status_icon(session, seat) for seat in range(len(attendance.seats))]
    legal = game.moves(prompt.seats[0]) if due and prompt else ()
    return Scene(
        game.view(None), prompt, legal, tags, attendance.marks, attendance.pace, attendance.paused, revealing, deadline
    )


def board_card(
    session: Session,
    game: AnyGame,
    story: Story,
    wait: Wait,
    deadline: float,
    *,
    revealing: bool,
    additions: Additions | None = None,
) -> Card:
    """Return the chapter's log, then the table and its controls."""
    attendance, chapter, colour = session.attendance, story.chapters[-1], look_of(session.mode).colour
    panel = story.narrator.board(scene_of(session, game, wait, deadline, revealing=revealing))
    additions = additions or Additions(session)
    panel = replace(panel, footer="\n".join(filter(None, [*additions.footer, panel.footer])))
    extras = worded(panel.extras)
    if any(one.away and not one.left for one in attendance.presence.values()):
        extras.append(Button("reclaim", tr("Reclaim seat"), emoji="🙋"))
    if attendance.pace != "instant" and not revealing and only_bots_left(session):
        extras.append(Button("skip", tr("Skip to the end"), emoji="⏭️"))
    extras += worded([*additions.buttons, RULES])
    rows: list[Row] = [*panel.rows, extras[:5], extras[5:]]
    if wait.kind == "press":
        rows.insert(0, [Button("next", tr("Next turn"), BLUE, "▶️")])
    waiting = attendance.paused or not revealing
    clock = tr(_CLOCKS[wait.kind], when=countdown(deadline)) if waiting and wait.kind in _CLOCKS else ""
    return Card(
        chapter.title,
        "\n".join(chapter.lines),
        _call_to_act(session, story, panel, wait) if waiting else "",
        colour,
        rows=rows,
        pictures=chapter.pictures,
        session=session.id,
        number=game.number,
        table=_table(panel, clock, colour),
    )


def _table(panel: Panel, clock: str, colour: int) -> Card | None:
    """Lay out a game's panel with the clock last, where it is next to the buttons."""
    if 0 < len(panel.fields) < _MOST_FIELDS:  # Fields go below the text, and may not be able to show small print.
        fields = [*panel.fields, Field(tr("⏳ Clock"), clock)] if clock else panel.fields
        return Card(text=panel.text, colour=colour, fields=fields, footer=panel.footer, art=panel.art)
    small_print = " · ".join(filter(None, [panel.footer, clock]))
    lines = [panel.text, *(f"-# {line}" for line in small_print.splitlines())]
    text = "\n".join(filter(None, lines))
    return Card(text=text, colour=colour, fields=panel.fields, art=panel.art) if text or panel.fields else None


def details_card(session: Session, story: Story, scene: Scene) -> Card | None:
    look, panel = look_of(session.mode), story.narrator.details(scene)
    if panel is None:
        return None
    return Card(
        f"🔎 {tr(look.title)}", panel.text, "", look.colour, panel.fields, panel.footer,
        [*panel.rows, worded(panel.extras)], session=session.id, number=session.number, art=panel.art,
    )  # fmt: skip


def private_card(session: Session, game: AnyGame, seat: int, note: str) -> Card | None:
    narrator = narrator_of(game, session.names(), own_cards=session.attached[OwnCards])
    panel = narrator.private(game.view(seat), seat, game.legal(seat))
    if panel is None:
        return None
    look, rows = look_of(session.mode), [*panel.rows, worded(panel.extras)]
    return Card(
        f"🤫 {tr(look.variant)}", panel.text, note, look.colour, panel.fields, panel.footer, rows,
        session=session.id, number=game.number, art=panel.art,
    )  # fmt: skip


def _call_to_act(session: Session, story: Story, panel: Panel, wait: Wait) -> str:
    if wait.kind == "paused":
        return tr("⏸️ Paused.")
    if wait.kind == "deserted":
        return tr("💤 Everyone is away. Press **Reclaim seat** to play on.")
    if due := addressed(session, wait.members, story.narrator.names):
        names = listed(due)
        # Translators: {call} tells the players what to do, such as "choose a card".
        return tr("{names}, {call}", names=names, call=panel.call or tr("your move"))
    return ""


def ping_card(session: Session, members: tuple[int, ...], deadline: float) -> Card:
    users = mentions(session, members)[:_MOST_PINGED]
    if session.status == "lobby":
        return _cards_of(session).summons(users, deadline)
    return Card(
        content=tr(
            "{mentions} ⏰ Your move! I will make it for you {when}.", mentions=pings(users), when=countdown(deadline)
        ),
        pings=users,
    )
