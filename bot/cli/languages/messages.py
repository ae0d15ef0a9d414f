"""Collecting every message that members read: from the source, the data folder and the commands."""

import ast
import asyncio
import tomllib
from collections.abc import Iterator
from fnmatch import fnmatchcase
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_file
from discord import Locale, app_commands

from bot.chat import translator
from bot.client import Jester
from bot.errors import JesterError, StoreError, UnreachableError
from bot.paths import DATA
from bot.settings import Settings

ROOT = Path(__file__).parents[3]
DATA_TEXTS = {
    "battle/*": {
        "*classes.KEY": "A class of hero",
        "*classes.*.weapons": "A kind of weapon",
        "*.kind": "A kind of weapon",
        "*party.name": "A hero's given name",
        "*enemies.name": "An enemy",
        "stages.pools.name": "An enemy",
        "*minion.name": "An enemy",
        "*weapons.name": "A weapon",
        "gear.weapon.name": "A weapon",
        "gear.name": "A piece of gear",
        "rests.name": "A rest between fights",
        "stages.name": "A place on the Gauntlet's road",
        "twists.name": "A twist's name",
        "twists.text": "A twist's rule",
        "*classes.*.spells": "A spell",
    },
    "competitions.toml": {"*.scoring.*": "", "*": "Said of a cup, a competition or one of its tables"},
    "duel/*": {
        "champions.KEY": "A champion",
        "champions.*.weapon": "A weapon",
        "champions.*.abilit*": "A champion's ability",
    },
    "league.toml": {"*.name": "An achievement's name", "*.how": "How to earn an achievement"},
    "munchkin/*": {
        "classes.KEY": "A class of hero",
        "monsters.KEY": "A monster or boss",
        "gear.KEY": "A piece of gear",
        "gear.*.set": "A set of gear",
        "curses.KEY": "A curse",
        "finds.KEY": "What is found behind a door",
        "tricks.KEY": "A trick card",
        "deck.card": "A card",
        "loot.floors.name": "A floor of the dungeon",
    },
    "names.toml": {"bots": "A bot player's comic name"},
    "progress/quests.toml": {"*.name": "A quest's name", "*.text": "What a quest asks"},
    "progress/renown.toml": {"*.name": "A rank of renown"},
    "progress/unlocks.toml": {
        "title.*.name": "A title that a member wears",
        "*.name": "A colour, metal or charge of a coat of arms",
    },
    "tournament/classic.toml": {
        "names": "A generated fighter's given name",
        "epithets": "Follows a generated fighter's given name, of either gender",
        "weapons.KEY": "A weapon",
    },
    "tournament/exchanges.toml": {
        "weapons.KEY": "",
        "weapons.*.called": "A weapon, as {weapon} or {foe} in the lines that tell a blow",
        "*": "Tells a blow, in under 40 characters; {weapon} and {foe} are the two weapons",
    },
}
"""What members read in each file, by the first pattern that fits a text's dotted path. KEY is a table's key."""
WITH_ARTICLE = {"An enemy", "A weapon", "A piece of gear", "A monster or boss", "A champion"}


def template() -> Catalog:
    """Return a catalogue of every message, with no translations."""
    messages = Catalog()
    _add_source(messages)
    _add_data(messages)
    asyncio.run(_add_commands(messages))
    return messages


def _error_names(error: type[JesterError]) -> Iterator[str]:
    if error not in (StoreError, UnreachableError):
        yield error.__name__
        for subclass in error.__subclasses__():
            yield from _error_names(subclass)


def _add_source(messages: Catalog) -> None:
    keywords: dict[str, Any] = dict.fromkeys(["tr", "later", *_error_names(JesterError)])
    keywords |= {"trn": (1, 2), "trc": ((1, "c"), 2)}
    for path in sorted([*ROOT.glob("bot/**/*.py"), *ROOT.glob("cogs/**/*.py")]):
        if (name := path.relative_to(ROOT).as_posix()).startswith("bot/cli/"):
            continue
        for _, text, comments, context in extract_from_file(
            _literal_calls, path, keywords, ["Translators:"], strip_comment_tags=True
        ):
            messages.add(text, locations=[(name, 0)], auto_comments=comments, context=context)


def _literal_calls(file: Any, keywords: Any, comment_tags: Any, options: Any) -> Iterator[Any]:
    """Find calls for Babel. Its own reader takes any string in an argument, even the key in `tr(row["name"])`."""
    source = file.read().decode()
    lines = source.splitlines()
    calls = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call) and node.args]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        if (name := getattr(call.func, "id", None) or getattr(call.func, "attr", None)) in keywords:
            texts = tuple(one.value if isinstance(one, ast.Constant) else None for one in call.args)
            above = [line.strip() for line in lines[max(call.lineno - 2, 0) : call.args[0].lineno]]
            comments = [line.removeprefix("# ") for line in above if line.startswith(f"# {comment_tags[0]}")]
            if texts[0]:
                yield call.lineno, name, texts, comments


def _texts(value: object, path: tuple[str, ...] = ()) -> Iterator[tuple[str, str]]:
    """Yield each string and each key within a value, with its dotted path."""
    if isinstance(value, str):
        yield ".".join(path), value
    elif isinstance(value, list):
        for one in value:
            yield from _texts(one, path)
    elif isinstance(value, dict):
        for key, one in value.items():
            if not key.islower():
                yield ".".join([*path, "KEY"]), key
            yield from _texts(one, (*path, key))


def _add_data(messages: Catalog) -> None:
    for files, kinds in DATA_TEXTS.items():
        for file in sorted(DATA.glob(files)):
            where = [(f"data/{file.relative_to(DATA).as_posix()}", 0)]
            for path, text in _texts(tomllib.loads(file.read_text("utf-8"))):
                if what := next((what for pattern, what in kinds.items() if fnmatchcase(path, pattern)), ""):
                    messages.add(text, locations=where, auto_comments=[what], context="data")
                if what in WITH_ARTICLE:
                    comment = f'{what}, as a subject with its article: "the {text}"'
                    messages.add(text, locations=where, auto_comments=[comment], context="with article")


class _Collector(app_commands.Translator):
    """Notes each text that Discord would be given in translation."""

    def __init__(self, messages: Catalog) -> None:
        self._messages = messages

    async def translate(self, string: app_commands.locale_str, locale: object, context: Any) -> None:
        if locale is Locale.french and (what := translator.TRANSLATED.get(context.location)):
            comment = f"{what}, of at most {translator.LONGEST} characters"
            self._messages.add(string.message, auto_comments=[comment], context=translator.CONTEXT)


async def _add_commands(messages: Catalog) -> None:
    with TemporaryDirectory() as folder:
        bot = Jester(Settings(database=str(Path(folder) / "jester.db")))
        await bot.database.open()  # Some cogs read it as they load.
        try:
            await bot.add_commands()
        finally:
            await bot.database.close()
    for command in bot.tree.get_commands():
        await command.get_translated_payload(bot.tree, _Collector(messages))
