"""The writes to a board that Discord never confirmed, and may yet carry out."""

from bot.render.cards import Card

LATEST_SECONDS = 30
"""How long after it was given up a write is still expected to land."""


class UnconfirmedWrites:
    """Remembers what a late write would spoil, so that it can be put right.

    A late edit would cover newer ones, so its message gets its newest card once more. A late follow-up would double
    its chapter, so it is deleted. `renewed` is set by each unconfirmed edit, and cleared by whoever times the wait.
    """

    def __init__(self) -> None:
        self._edited: dict[int, Card | None] = {}
        self._follow_ups: dict[int, int] = {}
        self._found: tuple[int, ...] = ()
        self.arrivals: dict[int, int] = {}
        """The message of each unconfirmed follow-up that has been heard of, by its interaction."""
        self.renewed = False

    @property
    def awaits_follow_up(self) -> bool:
        return bool(self._follow_ups)

    def edit_unconfirmed(self, message: int) -> None:
        self._edited.setdefault(message, None)
        self.renewed = True

    def written(self, message: int | None, card: Card) -> None:
        if message in self._edited:
            self._edited[message] = card

    def deleted(self, message: int | None) -> None:
        self._edited.pop(message or 0, None)

    def take_edited(self) -> dict[int, Card]:
        """Return each message that a late edit may have covered, with the card that it should show."""
        edited, self._edited = self._edited, {}
        return {message: card for message, card in edited.items() if card}

    def follow_up_sent(self, interaction: int, after: int) -> None:
        self._follow_ups[interaction] = after

    def follow_up_settled(self, interaction: int) -> None:
        """Forget a follow-up that was confirmed, refused or deleted."""
        self._follow_ups.pop(interaction, None)
        self.arrivals.pop(interaction, None)

    def found(self, message: int) -> None:
        """Note that a search made a message the board. It stays, whether the gateway has told of it yet or not."""
        if self._follow_ups:
            self._found += (message,)
            self.arrivals = {interaction: one for interaction, one in self.arrivals.items() if one != message}

    def answer_posted(self, interaction: int, message: int) -> bool:
        """Note a public message that an interaction's token posted, and say if it is an unconfirmed follow-up."""
        if awaited := message > self._follow_ups.get(interaction, message) and message not in self._found:
            self.arrivals[interaction] = message
        return awaited
