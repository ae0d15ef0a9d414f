"""The message that shows a member's album, a page at a time."""

from collections.abc import Collection, Sequence

from bot.language import tr, translated
from bot.render.cards import Button, Card, Choice, Drawing, Picture, Select
from bot.render.text import escape
from cogs.progress.album.catalogue import Page, collectibles, full_pages, pages

_MOST_CHOICES = 25


def album_card(user_id: int, name: str, owned: Collection[str], page_key: str = "") -> Card:
    """Show the page with this key, or else the first that has any of the member's cards."""
    book = pages()
    started = next((page for page in book if page.collected(owned)), book[0])
    page = next((page for page in book if page.key == page_key), started)
    place = book.index(page)
    collected = sum(key in owned for key in collectibles())
    full = page.collected(owned) == len(page.cards)
    lines = [
        tr(
            "Cards: **{collected}/{total}** · Full pages: **{full}/{pages}**",
            collected=collected,
            total=len(collectibles()),
            full=len(full_pages(owned)),
            pages=len(book),
        ),
        "",
        f"**{escape(page.title)}** · {page.collected(owned)}/{len(page.cards)}",
        tr("⭐ This page is full.") if full else page.how + " " + tr("Games against bots count."),
    ]
    drawing = Drawing("cogs.progress.album.picture", "draw_page", (page, frozenset(owned)))
    # A last part tells the two buttons apart even where they lead to the same page.
    turns = [
        Button(f"album_page:{user_id}:{book[(place + step) % len(book)].key}:{step}", label, emoji=emoji)
        for step, label, emoji in ((-1, tr("Previous"), "◀️"), (1, tr("Next"), "▶️"))
    ]
    first = max(0, min(place - _MOST_CHOICES // 2, len(book) - _MOST_CHOICES))
    return Card(
        tr("📖 Album: {name}", name=escape(name)) if name else tr("📖 Album"),
        "\n".join(lines),
        footer=tr("Page {page} of {total}", page=place + 1, total=len(book)),
        rows=[_contents(user_id, book[first : first + _MOST_CHOICES], page, owned), turns],
        pictures=[Picture("album.png", _alt_text(page, owned), drawing)],
    )


def _contents(user_id: int, listed: Sequence[Page], shown: Page, owned: Collection[str]) -> Select:
    full = full_pages(owned)
    choices = [
        Choice(
            f"{user_id}:{page.key}",
            f"{page.title} · {page.collected(owned)}/{len(page.cards)}",
            emoji="⭐" if page.key in full else page.cards[0].emoji,
            chosen=page == shown,
        )
        for page in listed
    ]
    return Select("album_page", tr("Go to a page"), choices)


def _alt_text(page: Page, owned: Collection[str]) -> str:
    sentences = [
        tr(
            "A page of the album. {title}: {collected} of {total} cards.",
            title=page.title,
            collected=page.collected(owned),
            total=len(page.cards),
        )
    ]
    if collected := ", ".join(translated(card.name) for card in page.cards if card.key in owned):
        sentences.append(tr("Collected: {collected}.", collected=collected))
    if missing := ", ".join(translated(card.name) for card in page.cards if card.key not in owned):
        sentences.append(tr("Missing, in shadow: {missing}.", missing=missing))
    return " ".join(sentences)
