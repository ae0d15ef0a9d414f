"""The private card on which a member chooses their title and arms."""

from bot.language import later, number, tr, translated
from bot.render.cards import Button, Card, Choice, Drawing, Picture, Select
from bot.render.text import escape
from bot.sessions.session import Person
from cogs.progress import renown
from cogs.progress.wardrobe.store import Slot, Worn
from cogs.progress.wardrobe.unlocks import Deeds, Item, items, title_name

NOTHING = "-"
_A_MENU = 24  # Discord's 25 options, less the one that wears nothing.
_LOCKED_A_CARD = 20
_LABELS: dict[Slot, str] = {
    "title": later("Title: {name}"),
    "colour": later("Colour: {name}"),
    "metal": later("Metal: {name}"),
    "charge": later("Charge: {name}"),
}


def _label(slot: Slot, name: str) -> str:
    return tr(_LABELS[slot], name=escape(translated(name)))


def _unlocked(slot: Slot, deeds: Deeds) -> list[tuple[str, Item]]:
    return [(key, item) for key, item in items()[slot].items() if deeds.unlock(item)]


def _menu(slot: Slot, offered: list[tuple[str, Item]], worn: Worn, page: int) -> Select:
    """Offer items. The placeholder says what is worn, since that may be on another page."""
    label, plain = _LABELS[slot], tr("None") if slot == "title" else tr("From your name")
    current = items()[slot].get(getattr(worn, slot))
    choices = [Choice(NOTHING, plain), *(Choice(key, translated(item.name)) for key, item in offered)]
    return Select(f"wear:{slot}:{page}", tr(label, name=translated(current.name) if current else plain), choices)


def _next_rank(deeds: Deeds) -> str:
    ahead = renown.rules().ranks[renown.rank_at(deeds.renown) + 1 :]
    if not ahead:
        return tr("You hold the highest rank.")
    rank = ahead[0]
    gifts = [_label(slot, one.name) for slot in _LABELS for one in items()[slot].values() if one.rank == rank.key]
    return tr(
        "**{count} more renown unlocks:**\n{gifts}", count=number(rank.renown - deeds.renown), gifts=" · ".join(gifts)
    )


def chooser_card(person: Person, worn: Worn, deeds: Deeds, page: int = 0) -> Card:
    """Show what a member wears, with a menu for each slot. `page` is that of the titles, which can outgrow a menu."""
    offered = {slot: _unlocked(slot, deeds) for slot in _LABELS}
    pages = -(-len(offered["title"]) // _A_MENU)
    page %= pages
    offered["title"] = offered["title"][page * _A_MENU :]
    buttons = [Button("locked:0", tr("Still locked"), emoji="🔒")]
    if pages > 1:
        buttons.insert(
            0, Button(f"wardrobe:{page + 1}", tr("More titles ({page} of {pages})", page=page + 1, pages=pages))
        )
    title = title_name(worn.title)
    alt = tr("Your coat of arms, and your title: {title}.", title=title) if title else tr("Your coat of arms.")
    drawing = Drawing(
        "cogs.progress.wardrobe.preview", "draw_preview", (person.name, person.username, title, worn.arms)
    )
    return Card(
        tr("🎽 Wear it"),
        tr(
            "Your title shows in lobbies, and your arms on podiums. Each choice is saved at once.\n{deeds}",
            deeds=_next_rank(deeds),
        ),
        rows=[*(_menu(slot, some[:_A_MENU], worn, page) for slot, some in offered.items()), buttons],
        pictures=[Picture("arms.png", alt, drawing)],
    )


def locked_card(deeds: Deeds, page: int) -> Card:
    """List what is still locked, the parts of arms first, with how to earn each."""
    lines = [
        f"**{_label(slot, item.name)}** · {item.how}"
        for slot in reversed(_LABELS)
        for item in items()[slot].values()
        if not deeds.unlock(item)
    ]
    pages = max(1, -(-len(lines) // _LOCKED_A_CARD))
    page %= pages
    text = "\n".join(lines[page * _LOCKED_A_CARD :][:_LOCKED_A_CARD]) or tr("You have unlocked everything.")
    more = (
        [Button(f"locked:{page + 1}", tr("More ({page} of {pages})", page=page + 1, pages=pages))] if pages > 1 else []
    )
    return Card(
        tr("🔒 Still locked: {count}", count=len(lines)), text, rows=[[Button("wardrobe:0", tr("Back")), *more]]
    )
