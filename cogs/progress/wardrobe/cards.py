"""The private card on which a member chooses their title and arms."""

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
    "title": "Title: {name}",
    "colour": "Colour: {name}",
    "metal": "Metal: {name}",
    "charge": "Charge: {name}",
}


def _label(slot: Slot, name: str) -> str:
    return _LABELS[slot].format(name=escape(name))


def _unlocked(slot: Slot, deeds: Deeds) -> list[tuple[str, Item]]:
    return [(key, item) for key, item in items()[slot].items() if deeds.unlock(item)]


def _menu(slot: Slot, offered: list[tuple[str, Item]], worn: Worn, page: int) -> Select:
    """Offer items. The placeholder says what is worn, since that may be on another page."""
    label, plain = _LABELS[slot], "None" if slot == "title" else "From your name"
    current = items()[slot].get(getattr(worn, slot))
    choices = [Choice(NOTHING, plain), *(Choice(key, item.name) for key, item in offered)]
    return Select(f"wear:{slot}:{page}", label.format(name=current.name if current else plain), choices)


def _next_rank(deeds: Deeds) -> str:
    ahead = renown.rules().ranks[renown.rank_at(deeds.renown) + 1 :]
    if not ahead:
        return "You hold the highest rank."
    rank = ahead[0]
    gifts = [_label(slot, one.name) for slot in _LABELS for one in items()[slot].values() if one.rank == rank.key]
    return f"**{rank.renown - deeds.renown:,} more renown unlocks:**\n{' · '.join(gifts)}"


def chooser_card(person: Person, worn: Worn, deeds: Deeds, page: int = 0) -> Card:
    """Show what a member wears, with a menu for each slot. `page` is that of the titles, which can outgrow a menu."""
    offered = {slot: _unlocked(slot, deeds) for slot in _LABELS}
    pages = -(-len(offered["title"]) // _A_MENU)
    page %= pages
    offered["title"] = offered["title"][page * _A_MENU :]
    buttons = [Button("locked:0", "Still locked", emoji="🔒")]
    if pages > 1:
        buttons.insert(0, Button(f"wardrobe:{page + 1}", f"More titles ({page + 1} of {pages})"))
    title = title_name(worn.title)
    alt = f"Your coat of arms, and your title: {title}." if title else "Your coat of arms."
    drawing = Drawing(
        "cogs.progress.wardrobe.preview", "draw_preview", (person.name, person.username, title, worn.arms)
    )
    return Card(
        "🎽 Wear it",
        f"Your title shows in lobbies, and your arms on podiums. Each choice is saved at once.\n{_next_rank(deeds)}",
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
    text = "\n".join(lines[page * _LOCKED_A_CARD :][:_LOCKED_A_CARD]) or "You have unlocked everything."
    more = [Button(f"locked:{page + 1}", f"More ({page + 1} of {pages})")] if pages > 1 else []
    return Card(f"🔒 Still locked: {len(lines)}", text, rows=[[Button("wardrobe:0", "Back"), *more]])
