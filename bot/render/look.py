"""What a ruleset's renderer offers to the shared code, and what it is given. It never sees a seed or a state."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

from msgspec import Struct, field

from bot.games.game import Event, Mode, Prompt
from bot.games.registry import RULESETS
from bot.language import later, translated
from bot.render.cards import Button, Card, Field, Picture, Row
from bot.render.own_cards import USUAL_CARDS, OwnCards
from bot.render.regalia import Regalia, TableRegalia
from bot.render.text import escape
from bot.render.voice import Voice
from bot.sessions.notes import Pace
from bot.sessions.session import Attachments, Person

DETAILS = Button("details", later("Details"))  # No emoji, so that it shares a phone's row with two other buttons.
"""The button, for `Panel.extras`, that opens `Narrator.details`."""


class Passage(Struct, frozen=True):
    """A piece of the story: some lines, or with a `title` the start of a chapter.

    At the live pace the chat rests for `pause` beats after it. At the instant pace only `key` passages are shown.
    A finished game is told without rests, so rules whose last fight is paced must end with a step of their own.
    A `postscript` stays in its chapter however full that is, so all of a game's together must fit in 1,690 characters.
    """

    text: str = ""
    title: str = ""
    pictures: Sequence[Picture] = ()
    pause: float = 0
    key: bool = False
    postscript: bool = False


class Cast(Struct, frozen=True):
    """The public set-up of a game. `whole` is set for a log file, which leaves nothing out.

    `usernames` has one for each seat, or none at all; a bot's is empty. `members` has everyone known at the table.
    `attached` is what features keep for the session, such as the show's predictions.
    """

    content: Any
    options: Any
    picks: Sequence[Any]
    names: list[str]
    voice: Voice
    attached: Attachments = field(default_factory=Attachments)
    whole: bool = False
    usernames: list[str] = []
    own_cards: OwnCards = USUAL_CARDS
    members: Mapping[int, Person] = {}

    def username(self, seat: int) -> str:
        """Return what a picture can call a seat whose name its font lacks. It may be empty."""
        return self.usernames[seat] if self.usernames else ""

    def regalia(self, seat: int) -> Regalia:
        """Return the title and the arms that a seat's member has chosen, if any."""
        return self.attached[TableRegalia][self.username(seat)]

    def card_label(self, name: str) -> str:
        """Return what this server calls a card, unescaped, for a control or a picture. It may take 32 characters."""
        return self.own_cards.names.get(name) or translated(name)

    def card_name(self, name: str) -> str:
        """Return what this server calls a card, escaped for a message's text."""
        return escape(self.card_label(name))

    def card_face(self, name: str, emoji: str) -> str:
        """Return this server's face for a card, or else its usual `emoji`, as a log file always does.

        A server's face is markup. It shows in a message's text, as `Panel.art` and as a control's emoji,
        but not in a label, a footer or a picture.
        """
        return emoji if self.whole else self.own_cards.faces.get(name, emoji)


class Scene(Struct, frozen=True):
    """The moment that a board shows.

    `legal` has the moves of the member who is due, unless several answer together; `tags` mark seats that bots play.
    `deadline` is when the present clock runs out, which means nothing while `revealing`.
    """

    view: Any
    prompt: Prompt | None
    legal: Sequence[str]
    tags: Sequence[str]
    marks: Mapping[str, str]
    pace: Pace = "live"
    paused: bool = False
    revealing: bool = False
    deadline: float = 0


class Panel(Struct, frozen=True):
    """A game's part of a board or lobby.

    `call` follows the mention of whoever must act, `extras` sit beside Rules, and `unready` disables Start.
    On a board, `text` is the table, `footer` its small print, to which the clock is added, and `art` the emoji whose
    card is its thumbnail. With `fields`, the footer is the embed's own, which shows no markdown.
    """

    call: str = ""
    text: str = ""
    fields: Sequence[Field] = ()
    rows: Sequence[Row] = ()
    extras: Sequence[Button] = ()
    footer: str = ""
    unready: bool = False
    art: str = ""


class Secrets(Struct, frozen=True):
    """What a replay reveals at one moment: lines on the secret `moves` that are pending, and on each seat's hand."""

    moves: Sequence[str] = ()
    hands: Sequence[str] = ()


class Lobby(Struct, frozen=True):
    """A lobby's draft."""

    content: Any
    options: Any
    picks: Sequence[Any]
    pace: Pace


class Narrator(ABC):
    """Tells one game's public events, in order and each once. It knows only what has been told so far.

    `stand_ins` has the seats that bots are playing for members who have left, are away or have yet to come. `forfeited`
    has those that cannot win, and is set just before the game's last events: put the final order through `ranked` with
    it.
    """

    room = 2400
    """The characters that a chapter may take, leaving the rest of a message's 6,000 to the board."""
    stopped = Passage(later("🛑 The game was stopped."), later("Game over"), key=True)
    """What the log says when the game is stopped."""

    def __init__(self, cast: Cast) -> None:
        self.cast = cast
        self.names = [escape(name) for name in cast.names]
        self.pace: Pace = "live"
        self.stand_ins: set[int] = set()
        self.forfeited: Sequence[int] = ()

    def rename(self, seat: int, name: str, username: str) -> None:
        """Call a seat by another name from here on. The lists change in place, since a narrator's parts share them."""
        self.cast.names[seat] = name
        self.names[seat] = escape(name)
        if self.cast.usernames:
            self.cast.usernames[seat] = username

    @abstractmethod
    def tell(self, event: Event) -> Iterable[Passage]:
        """Put an event into words; no passage may pass 1,500 characters."""

    @abstractmethod
    def board(self, scene: Scene) -> Panel:
        """Return the standings and controls that go under the current chapter."""

    def private(self, view: Any, seat: int, legal: Sequence[str]) -> Panel | None:
        """Return a seat's own card, in a game with secrets. It is asked of a narrator that has been told nothing."""
        return None

    def details(self, scene: Scene) -> Panel | None:
        """Return what the table leaves out, as a private card that anyone may open with the `DETAILS` button."""
        return None

    def secrets(self, view_of: Callable[[int], Any], coming: Mapping[int, str]) -> Secrets:
        """Reveal what each seat's view held, for a replay. `coming` has the moves that seats now make together."""
        return Secrets()

    def summary(self, event: Event) -> str:
        """Sum up an event that can swing a game, in a line that stands alone. Without one, its passage is quoted."""
        return ""

    def awards(self, log: Sequence[Event]) -> Iterable[str]:
        """Return a line for each award of a finished game, the best first. It is asked once the whole log is told."""
        return ()

    def jester(self, *situations: str, key: bool = False, pause: float = 0, **words: object) -> Iterator[Passage]:
        """Remark on the first of these situations that has something new to say. Words must be escaped."""
        if line := self.cast.voice.remark(situations, words, key=key):
            yield Passage(f"🃏 *{line}*", key=key, pause=pause)


class Look(Struct, frozen=True, kw_only=True):
    """How a ruleset is shown. A game that is only watched needs no `lobby` or `describe`.

    Its texts and its buttons' labels are English, marked with `later`, and are translated where they are shown.
    In a `commentated` game the Jester is the show, and no server can quieten him.
    `tip` is three short lines for a member's first game. `players` and `minutes` say for how many and how long it is.
    `more_rules` gives the pages that follow `rules`, at most 24, which a menu lists by title. It is also given the
    names and faces that the server has for cards.
    With `receipts`, a secret move that is made on the board is answered with the seat's private card.
    `cut_short` gives a line for the last message of a game that ended early, from its public view.
    `warning` gives what a seat should know before a move from the board, from its view, its number and the move.
    The move is then held back, and the seat may still make it on its private card.
    """

    title: str
    variant: str = later("Classic")
    emoji: str
    colour: int
    pitch: str
    command: str
    topic: str
    commentated: bool = False
    narrator: type[Narrator]
    rules: Callable[[Any, Any], Card]
    lobby: Callable[[Lobby], Panel] = lambda _: Panel()
    describe: Callable[[Lobby, Any], str] = lambda *_: ""
    afterwards: Sequence[Button] = ()
    tip: str = ""
    players: str = ""
    minutes: str = ""
    more_rules: Callable[[Any, Any, OwnCards], Sequence[Card]] = lambda *_: ()
    receipts: bool = True
    cut_short: Callable[[Any], str] | None = None
    warning: Callable[[Any, int, str], str] | None = None


def look_of(mode: Mode) -> Look:
    look: Look = RULESETS[mode].look
    return look
