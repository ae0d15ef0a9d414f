"""What happens in the chat, and what features may add to shared messages and commands."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.chat.transport.custom_ids import Control
from bot.chat.transport.reply import Reply
from bot.errors import RefusedError
from bot.games.game import Mode
from bot.render.cards import Button, Card, Field
from bot.render.own_cards import USUAL_CARDS, OwnCards
from bot.render.regalia import Arms
from bot.sessions.live.directory import LiveTable
from bot.sessions.opening import Opening
from bot.sessions.session import Session


class MemberSeen(NamedTuple):
    """A member has used a command or a control."""

    reply: Reply


class PlayerArrived(NamedTuple):
    """A player has interacted with a table for the first time under its present rules, or since a restart."""

    reply: Reply
    session: Session


@dataclass(slots=True)
class Admitting:
    """Asked before a member takes a seat, makes a call, or opens the table that `opening` describes."""

    reply: Reply
    opening: Opening | None = None


@dataclass(slots=True)
class Quitting:
    """Asked before a member leaves or stops a game. A subscriber may refuse, or add to the question's `warnings`.

    It may also reword the question's `text`, or put a `card` with controls of its own in the question's place.
    """

    reply: Reply
    session: Session
    stopping: bool
    warnings: list[str] = field(default_factory=list)
    text: str = ""
    card: Card | None = None


@dataclass(slots=True)
class Ejecting:
    """Asked before someone is kicked from a session or, with none, barred from the server. A subscriber may refuse."""

    reply: Reply
    user_id: int
    session: Session | None = None


@dataclass(slots=True)
class Refusing:
    """Asked before a click on a session's control is refused. A subscriber that replies instead sets `answered`."""

    reply: Reply
    control: Control
    error: RefusedError
    answered: bool = False


@dataclass(slots=True)
class Finishing:
    """Asked before a session's last message is written. A subscriber may replace its `card`."""

    session: Session
    card: Card
    nameless: bool


@dataclass(slots=True)
class ListingGames:
    """Asked for further buttons under /play. `tables` are the live ones that the member can see."""

    reply: Reply
    tables: Sequence[LiveTable]
    buttons: list[Button] = field(default_factory=list)


@dataclass(slots=True)
class OfferingSeats:
    """Asked when a member chooses a game in /play, and no lobby has room. `tables` are its running games in sight.

    A subscriber adds to `seats` each one that the member may enter, with the button that seats them.
    """

    reply: Reply
    mode: Mode
    tables: Sequence[LiveTable]
    seats: list[tuple[LiveTable, Button]] = field(default_factory=list)


@dataclass(slots=True)
class Watching:
    """Published for further `lines` and `buttons` on a member's Watch card."""

    session: Session
    user_id: int
    lines: list[str] = field(default_factory=list)
    buttons: list[Button] = field(default_factory=list)


@dataclass(slots=True)
class ShowingRules:
    """Asked before /help shows a game's rules. A subscriber may supply the server's `own_cards`."""

    guild_id: int
    own_cards: OwnCards = USUAL_CARDS


@dataclass(slots=True)
class ListingSettings:
    """Asked for each feature's part of /settings show. `lines` are by label, and `troubles` say what is amiss."""

    guild_id: int
    lines: dict[str, str] = field(default_factory=dict)
    fields: list[Field] = field(default_factory=list)
    troubles: list[str] = field(default_factory=list)


@dataclass(slots=True)
class ListingArms:
    """Asked for the `arms` that a server's members have chosen, by user id, for a picture away from any table."""

    guild_id: int
    arms: dict[int, Arms] = field(default_factory=dict)


class ChannelGone(NamedTuple):
    """A channel or a thread has been deleted or, with no `channel_id`, the bot has left the server."""

    guild_id: int
    channel_id: int | None


class PermissionsChanged(NamedTuple):
    """A server's channels, threads or roles have changed, or it is in reach again."""

    guild_id: int


class ThreadClosed(NamedTuple):
    """A thread has been archived or locked."""

    thread_id: int
