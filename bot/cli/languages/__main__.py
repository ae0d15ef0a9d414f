"""Update the catalogues, start a language, or list the Jester's situations."""

from argparse import ArgumentParser
from copy import deepcopy

import click
import discord
from babel import Locale
from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po, write_po

from bot.cli.languages import situations
from bot.cli.languages.messages import template
from bot.language import FOLDER, languages


def update(code: str, messages: Catalog) -> str:
    """Bring a catalogue into line with the messages, and say how much is left to translate."""
    path = FOLDER / code / "messages.po"
    if path.exists():
        with path.open("rb") as file:
            catalogue = read_po(file)
    else:
        catalogue = Catalog(code.replace("-", "_"), header_comment="", project="Jester", fuzzy=False)
        (path.parent / "jester").mkdir(parents=True, exist_ok=True)
        name = Locale.parse(code, sep="-").display_name or code
        (path.parent / "name.txt").write_text(f"{name.title()}\n", encoding="utf-8")
    catalogue.update(deepcopy(messages), no_fuzzy_matching=True, update_creation_date=False)
    for message in catalogue:
        message.flags.discard("python-format")  # Babel takes "5% chance" for a printf field.
    with path.open("wb") as file:
        write_po(file, catalogue, width=0, include_lineno=False)
    texts = [(one.fuzzy, one.string if isinstance(one.string, tuple | list) else [one.string]) for one in catalogue]
    left = sum(fuzzy or not all(forms) for fuzzy, forms in texts[1:])  # The first is the header.
    return f"{code}: {len(catalogue):,} messages, {left:,} to translate"


def main() -> None:
    parser = ArgumentParser("python -m bot.cli.languages", description=__doc__)
    parser.add_argument(
        "codes", nargs="*", metavar="CODE", help="a Discord locale, such as it (default: all that exist)"
    )
    parser.add_argument("--jester", nargs="*", choices=situations.topics(), help="list situations, and change nothing")
    arguments = parser.parse_args()
    known = [locale.value for locale in discord.Locale if not locale.value.startswith("en-")]
    codes = arguments.codes or languages()[1:]
    for code in codes:
        if code not in known:
            parser.error(f"{code} is not a locale to translate into. Choose from {', '.join(sorted(known))}.")
    if arguments.jester is None:
        messages = template()
        for code in codes:
            click.echo(update(code, messages))
    else:
        for code in codes:
            for topic in arguments.jester or situations.topics():
                click.echo("\n".join(situations.listing(code, topic)))


if __name__ == "__main__":
    main()
