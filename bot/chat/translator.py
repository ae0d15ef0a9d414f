"""Commands' descriptions and choices in each language. Their names stay English, so that the docs stay true."""

import re
from ast import literal_eval
from collections.abc import Mapping
from functools import cache

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Location

from bot import language

CONTEXT = "command"
LONGEST = 100
TRANSLATED = {
    Location.command_description: "A command's description",
    Location.group_description: "A group of commands' description",
    Location.parameter_description: "An option's description",
    Location.choice_name: "A choice's name",
}
_QUOTED = rb'((?:".*"\s*)+)'
_ENTRY = re.compile(
    rb'^(#,.*\n(?:#\|.*\n)*)?msgctxt "%b"\s+msgid %bmsgstr %b' % (CONTEXT.encode(), _QUOTED, _QUOTED), re.MULTILINE
)


@cache
def command_texts(code: str) -> Mapping[str, str]:
    """Read only the commands' entries of a catalogue.

    Every start needs these in every language. Babel would read whole catalogues, and keep its locale data in memory.
    """
    entries = _ENTRY.findall((language.FOLDER / code / "messages.po").read_bytes())
    return {_unquoted(english): _unquoted(text) for flags, english, text in entries if b"fuzzy" not in flags}


def _unquoted(lines: bytes) -> str:
    return str(literal_eval(f"({lines.decode()})"))


class CommandTranslator(app_commands.Translator):
    """Gives each of Discord's locales its own language's texts, or those of another region, as es-419 has es-ES's."""

    def __init__(self) -> None:
        self._texts = {
            locale: command_texts(code)
            for locale in discord.Locale
            if (code := language.nearest(locale.value)) and code != language.ENGLISH
        }

    async def translate(
        self, string: app_commands.locale_str, locale: discord.Locale, context: app_commands.TranslationContextTypes
    ) -> str | None:
        if locale not in self._texts or context.location not in TRANSLATED:
            return None
        return self._texts[locale].get(string.message, "")[:LONGEST] or None
