"""No text escapes the catalogue, and longer words break none of Discord's limits, which the fake enforces."""

import random
import re

import pytest

from bot.chat import translator
from bot.chat.languages import SERVER
from bot.language import speaking, tr
from tests.harness import limits

GAMES = [
    ("munchkin start", {"rules": "classic"}),
    ("munchkin start", {"rules": "backstab"}),
    ("tournament start", {}),
    ("battle start", {"rules": "classic"}),
    ("battle start", {"rules": "gauntlet"}),
    ("duel start", {"turns": "manual"}),
    ("duel challenge", {}),
]
NOT_WORDS = re.compile(
    r"Munchkin|Backstab|UTC|/profile|<[^<>]*>|`[^`\n]+`|\w+://\S+|\S+\.(png|txt|json|toml|csv|gif|md)\b"
)


@pytest.fixture
async def ada(pseudo_language, world):
    member = world.moderator("Ада")
    member.locale = pseudo_language
    return member


@pytest.fixture
async def hall(ada, world):
    channel = world.channel("зал")
    channel.guild.locale = ada.locale
    await world.bot.house.languages.choose(channel.guild.id, SERVER, ada.locale)
    return channel


def is_english(line):
    return re.search("[A-Za-z]{3}", NOT_WORDS.sub("", line))


def escaped(message):
    """List a message's lines and labels that still have an English word."""
    parts = [one for part in limits.walk(message.components) for one in (part, *part.get("options", ()))]
    labels = [part.get(key) or "" for part in parts for key in ("label", "placeholder", "description")]
    lines = [*message.text.splitlines(), *labels]
    return {line for line in lines if is_english(line)}


def leaves(commands, path=()):
    for command in commands:
        options = command.get("options", [])
        if below := [option for option in options if option["type"] in (1, 2)]:
            yield from leaves(below, (*path, command["name"]))
        else:
            yield " ".join([*path, command["name"]]), [option for option in options if option.get("required")]


def sample(option, member, channel):
    """Return a value that Discord would accept for an option."""
    if choices := option.get("choices"):
        return choices[0]["value"]
    number = option.get("min_value", 1)
    return {3: "слово", 4: number, 5: True, 6: member, 7: channel, 10: number}.get(option["type"])


@pytest.mark.parametrize(("command", "options"), GAMES)
async def test_a_game_is_played_in_the_language(ada, hall, world, command, options):
    bo = world.member("Бо")
    bo.locale = ada.locale
    with speaking(ada.locale):
        openers = [(bo, tr("Accept")), (bo, tr("Join")), (ada, tr("Start"))]
    await ada.slash(hall, command, **options, **({"opponent": bo} if command == "duel challenge" else {}))
    found = set()
    for member, label in openers:
        found |= escaped(hall.board)
        if label in hall.board.labels:
            await member.press(hall.board, label)

    def note_board():
        found.update(escaped(hall.board) if hall.board else ())

    assert await world.play_out(hall, random.Random(0), watch=note_board)
    found.update(*map(escaped, hall.messages))
    assert not found, "\n".join(sorted(found))


async def test_every_command_answers_in_the_language(ada, hall, world):
    found = {}
    for command, required in leaves(world.commands[None]):
        channel = world.channel("двор")
        options = {option["name"]: sample(option, ada, channel) for option in required}
        if None in options.values():  # It needs a file or a role.
            continue
        if command == "settings language":  # Its first choice would switch the server to English.
            continue
        answer = await ada.slash(channel, command, **options)
        await world.advance(5)
        if lines := set().union(*map(escaped, filter(None, [answer.panel, *channel.messages]))):
            found[command] = sorted(lines)
    assert not found, "\n".join(f"/{command}: {line}" for command, lines in found.items() for line in lines)


async def test_a_competition_is_played_in_the_language(ada, hall, world):
    bo = world.member("Бо")
    bo.locale = ada.locale
    with speaking(ada.locale):
        openers = [(bo, tr("Join")), (ada, tr("Start"))]
    await ada.slash(hall, "tournament host", game="showdown", rounds=1)
    found = set()
    for member, label in openers:
        found |= escaped(hall.board)
        await member.press(hall.board, label)
    await world.advance_until(lambda: any(thread.board for thread in hall.threads))
    (table,) = hall.threads
    found |= escaped(hall.board) | escaped(table.board)
    await world.play_out(table, random.Random(0), until=lambda: not table.board)
    await world.advance_until(lambda: not hall.board)
    found.update(*map(escaped, [*hall.messages, *table.messages]))
    assert not found, "\n".join(sorted(found))


@pytest.mark.registration
async def test_descriptions_are_translated_and_a_change_reaches_discord_at_the_next_start(ada, world):
    def play():
        return next(command for command in world.commands[None] if command["name"] == "play")

    assert list(play()["description_localizations"]) == [ada.locale]
    assert not play().get("name_localizations")
    await world.restart()
    assert world.command_puts == 1
    translator.command_texts(ada.locale)[play()["description"]] = "Играй"
    await world.restart()
    assert play()["description_localizations"] == {ada.locale: "Играй"}
