"""A ruleset's rules, a page at a time."""

from typing import Any

from msgspec.structs import replace

from bot.language import tr
from bot.render.cards import Card, Choice, Select
from bot.render.look import Look
from bot.render.own_cards import OwnCards


def page_of(look: Look, content: Any, options: Any, own: OwnCards, *, action: str, wanted: str = "") -> Card:
    """Return the page with the `wanted` number, or the first. If there are more, a menu sends theirs to `action`."""
    pages = [look.rules(content, options), *look.more_rules(content, options, own)]
    if len(pages) == 1:
        return pages[0]
    choices = [Choice(str(number), page.title) for number, page in enumerate(pages, 1)]
    index = next((index for index, choice in enumerate(choices) if choice.value == wanted), 0)
    menu = Select(action, tr("Page {page} of {pages} · turn to…", page=index + 1, pages=len(pages)), choices)
    return replace(pages[index], rows=[menu])
