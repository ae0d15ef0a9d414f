"""The front door, its offer of a table, the first-game tip and the help pages."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from bot.games.game import Mode
from bot.games.registry import find_mode, listed_modes
from bot.language import later, tr, trn
from bot.render.cards import BLUE, GREY, Button, Card, Choice, Select
from bot.render.lobby import worded
from bot.render.look import look_of
from bot.render.text import applicable, clip
from bot.sessions.live.directory import WAITING, Concern, LiveTable
from bot.sessions.preferences import Preferences
from bot.sessions.session import Session
from bot.sessions.waiting import MISSES_ALLOWED

TABLES_LISTED = 5
"""As many as leave the door on one screen of a phone."""
_BUTTONS_IN_A_ROW = 5
_CONCERNS: dict[Concern, str] = {
    "due": later("Your move"),
    "away": later("Come back"),
    "invited": later("Invited"),
    "seated": later("Your seat"),
    "lobby": later("Lobby"),
    "playing": later("In play"),
    "starting": later("Starting"),
}
_EMBEDS_OFF = later("-# No card below? Turn on **Show embeds** in Discord's settings, under Chat.")
_IN_A_THREAD = later("This channel has a game, so yours will open in a thread.")
_HELP = later("""**At the table**
`/game show` brings the board back
`/game log` and `/game export` save it
`/game replay` reveals its secrets
`/game leave` gives up your seat
`/game stop` ends it, `kick` unseats
`/game follow` mirrors a channel here
-# Miss a turn and I move for you. Miss {misses} in a row and a bot holds your seat.

**Between games**
`/profile` `/leaderboard` `/privacy`
`/tournament champions` `/settings`
-# Art: [OpenMoji](https://openmoji.org), [CC BY-SA 4.0](https://creativecommons.org/licenses/by-sa/4.0/)""")


def key_of(mode: Mode) -> str:
    """Name a ruleset in a control, or in the database."""
    return f"{mode.game}/{mode.rules}"


def _is_classic(mode: Mode) -> bool:
    return mode is find_mode(mode.game)


def _name(mode: Mode) -> str:
    return tr(look_of(mode).title if _is_classic(mode) else look_of(mode).variant)


def _pitch(mode: Mode) -> str:
    look = look_of(mode)
    facts = applicable(
        (look.players, tr("for {players}", players=tr(look.players))),
        (look.minutes, tr("{minutes} min", minutes=tr(look.minutes))),
    )
    heading = " · ".join([f"{look.emoji} **{_name(mode)}**", *facts])
    return f"{heading}\n-# {tr(look.pitch)}"


def _rows(modes: Sequence[Mode], style: int) -> list[list[Button]]:
    # No emoji, so that three fit across a phone.
    buttons = [Button(f"play:{key_of(mode)}", _name(mode), style) for mode in modes]
    return [buttons[start : start + _BUTTONS_IN_A_ROW] for start in range(0, len(buttons), _BUTTONS_IN_A_ROW)]


def _table_lines(live: Sequence[tuple[LiveTable, str]]) -> Iterator[str]:
    section = ""
    for one, url in live[:TABLES_LISTED]:
        title = tr("**Waiting for you**") if one.concern in WAITING else tr("**Live in this server**")
        if title != section:
            yield (section := title)
        yield f"[{tr(_CONCERNS[one.concern])}]({url}) · {_name(one.mode)} <#{one.table.channel_id}>"
    if len(live) > TABLES_LISTED:
        yield "-# " + trn("…and {count} more", "…and {count} more", len(live) - TABLES_LISTED)


def door(
    preferences: Preferences, live: Sequence[tuple[LiveTable, str]], more: Sequence[Button], *, in_a_thread: bool
) -> Card:
    """Offer every ruleset, a server's own choices first, and link to its tables."""
    featured = sorted(
        (mode for mode in listed_modes() if not _is_classic(mode)),
        key=lambda mode: preferences.mode(mode.game) is not mode,
    )
    games = [*map(_pitch, featured), tr("🎲 **Classic games** · the grey buttons")]
    return Card(
        tr("🃏 What shall we play?"),
        "\n\n".join(filter(None, ["\n".join(games), "\n".join(_table_lines(live))])),
        f"{tr(_IN_A_THREAD)}\n{tr(_EMBEDS_OFF)}" if in_a_thread else tr(_EMBEDS_OFF),
        rows=[*_rows(featured, BLUE), *_rows([*filter(_is_classic, listed_modes())], GREY), worded(more)],
    )


def _new_table(mode: Mode) -> Button:
    return Button(f"play-new:{key_of(mode)}", tr("New table"))


def table_offer(session: Session, url: str, enter: Button) -> Card:
    """Offer a seat at a table, which the `enter` button takes, or a table of the member's own."""
    look = look_of(session.mode)
    members = sum(seat.member is not None for seat in session.attendance.seats)
    if session.game:
        text = tr(
            "[A game]({url}) in <#{channel}> has just begun, and a bot would give you its seat.",
            url=url,
            channel=session.channel_id,
        )
    else:
        text = trn(
            "[A table]({url}) in <#{channel}> has room, with {count} member waiting.",
            "[A table]({url}) in <#{channel}> has room, with {count} members waiting.",
            members,
            url=url,
            channel=session.channel_id,
        )
    lines = applicable((True, text), (session.by_post, tr("It is played by post, so a turn can take hours.")))
    rows = [[enter, _new_table(session.mode)]]
    return Card(f"{look.emoji} {_name(session.mode)}", "\n".join(lines), colour=look.colour, rows=rows)


def seat_gone(mode: Mode, other_offer: Card | None) -> Card:
    return replace(
        other_offer or Card(rows=[[_new_table(mode)]]), content=tr("That table no longer has a seat for you.")
    )


def seated(url: str) -> Card:
    return Card(content=tr("You have a seat."), rows=[[Button(url, tr("Go to the table"))]])


def tip(mode: Mode) -> Card:
    return Card(tr("💡 {game} in three lines", game=_name(mode)), tr(look_of(mode).tip), colour=look_of(mode).colour)


def with_topics(card: Card) -> Card:
    choices = [
        Choice(key_of(mode), f"{tr(look.title)}: {tr(look.variant)}", clip(tr(look.pitch), 100), look.emoji)
        for mode, look in ((mode, look_of(mode)) for mode in listed_modes())
    ]
    return replace(card, content=tr(_EMBEDS_OFF), rows=[*card.rows, Select("help", tr("Read a game's rules"), choices)])


def overview(privacy_url: str | None, support_url: str | None) -> Card:
    main = [
        f"{look_of(mode).emoji} **{_name(mode)}** `{look_of(mode).command}`"
        for mode in listed_modes()
        if not _is_classic(mode)
    ]
    classics = " ".join(f"`{look_of(mode).command}`" for mode in filter(_is_classic, listed_modes()))
    games = "\n".join(
        [*main, tr("🏟️ `/tournament host`, for a game night"), tr("-# Classic games: {commands}", commands=classics)]
    )
    start = tr("**`/play` finds you a table, or opens one.**")
    links = applicable(
        (privacy_url, tr("[Privacy policy]({url})", url=privacy_url)),
        (support_url, tr("[Support]({url})", url=support_url)),
    )
    about = [f"-# {' · '.join(links)}"] if links else []
    return with_topics(
        Card(tr("🃏 At your service"), "\n".join([start, games, "", tr(_HELP, misses=MISSES_ALLOWED), *about]))
    )
