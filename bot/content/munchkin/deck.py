"""A host's own Munchkin deck: one card a line."""

from bot.content.text import clean_name, decode
from bot.errors import InputError, one_of
from bot.games.munchkin.cards import LARGEST_GANG, MOST_CARDS, Card, Content, Gang, check_size

MOST_BYTES = 4 * 2**20
GANG, END = "Gang", "EndGang"


def read_deck(data: bytes, content: Content) -> tuple[Card, ...]:
    words = [*content.card_names(), GANG, END]
    meant = {word: word for word in words}
    deck: list[Card] = []
    gang: list[str] | None = None
    opened = 0
    for number, line in enumerate(decode(data).split("\n"), 1):
        try:
            # A spreadsheet saves a column with quotes, and with a separator for each empty neighbour.
            if line not in meant and (typed := clean_name(line[:200]).strip(" ,;\"'") if line.strip() else ""):
                meant[line] = one_of(words, typed, "a card")
            word = meant.get(line)
            if word is None:
                continue
            if gang is None and word == GANG:
                gang, opened = [], number
            elif gang is None:
                deck.append(_single(word))
            elif word == END:
                deck.append(_closed(gang))
                gang = None
            else:
                _enlist(gang, word, content)
            if len(deck) > MOST_CARDS:
                raise InputError(f"A deck holds at most {MOST_CARDS:,} cards.")
        except InputError as error:
            raise InputError(f"Line {number}: {error}") from None
    if gang is not None:
        raise InputError(f"Line {opened}: This gang is never closed. Put an {END} line after its monsters.")
    check_size(len(deck))
    return tuple(deck)


def _single(word: str) -> Card:
    if word == END:
        raise InputError(f"{END} has no {GANG} line before it.")
    return word


def _closed(gang: list[str]) -> Card:
    if not gang:
        raise InputError("This gang is empty. Give it at least one monster.")
    return Gang(tuple(gang))


def _enlist(gang: list[str], word: str, content: Content) -> None:
    if word == GANG:
        raise InputError(f"A gang cannot hold another gang. Close the first with {END}.")
    if word not in content.monsters:
        raise InputError(f"{word} is not a monster, so it cannot be in a gang. Is an {END} line missing?")
    if len(gang) == LARGEST_GANG:
        raise InputError(f"A gang holds at most {LARGEST_GANG} monsters.")
    gang.append(word)
