"""A page of a replay as a message: with controls in private, and without them when it is shared."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from bot.games.registry import find_mode
from bot.language import later, tr
from bot.render.boards import heading
from bot.render.cards import BLUE, Button, Card, Choice, Row, Select
from bot.render.look import Panel, look_of
from bot.render.text import applicable, clip, escape, plain
from bot.sessions.policy import policy_of
from bot.sessions.session import Session
from cogs.replay.pages import Page
from cogs.replay.store import Played

TURN, JUMP, SHARE = "replay", "replay-jump", "replay-share"
MOST_CHAPTERS = 18
_OPEN_IT = later("-# Step through it with `/game replay game:{id}`")


def private_card(session: Session, pages: Sequence[Page], nth: int) -> Card:
    last = len(pages) - 1
    buttons = [
        Button(f"{TURN}:{nth - 1}", tr("Previous"), disabled=nth == 0),
        Button(f"{TURN}:{nth + 1}", tr("Next"), BLUE, disabled=nth == last),
        Button(f"{SHARE}:{nth}", tr("Share")),
    ]
    turning = any(page.turning for page in pages)
    placeholder = tr("Jump to a turning point") if turning else tr("Jump to a chapter")
    # The buttons go last, where they stay under the thumb as the pages change in height.
    rows: list[Row] = [Select(JUMP, placeholder, [*_landmarks(pages)]), buttons]
    content = tr("🎞️ **{name}** · page {nth} of {last}", name=_name(session), nth=nth + 1, last=last + 1)
    return replace(_page_card(session, pages[nth]), content=content, rows=rows, session=session.id)


def shared_card(session: Session, pages: Sequence[Page], nth: int, sharer: str) -> Card:
    """Return a page without controls, which in a channel only a board has."""
    said = tr(
        "🎞️ **{sharer}** shares page {nth} of a replay of **{name}**.",
        sharer=escape(sharer),
        nth=nth + 1,
        name=_name(session),
    )
    return replace(_page_card(session, pages[nth]), content=f"{said}\n{tr(_OPEN_IT, id=session.id)}")


def _name(session: Session) -> str:
    look = look_of(session.mode)
    name = heading(session.mode).removeprefix(f"{look.emoji} ")
    return " · ".join(filter(None, [name, policy_of(session).title]))


def _page_card(session: Session, page: Page) -> Card:
    """Put the hands under the log, and keep the table's last line of small print alone, so that it fits a phone."""
    colour, table, secrets = look_of(session.mode).colour, page.table or Panel(), page.secrets
    log = [*applicable((page.turning, tr("⚡ **Turning point:** {turning}", turning=page.turning))), *page.lines]
    if secrets.hands:
        log += [tr("\n🤫 **Hands**"), *(f"-# {hand}" for hand in secrets.hands)]
    lines = [table.text, *(f"-# {line}" for line in table.footer.splitlines()[-1:])]
    lines += applicable((page.chances, f"-# 📊 {page.chances}"), (secrets.moves, tr("🤫 **In secret**")))
    text = "\n".join(filter(None, [*lines, *secrets.moves]))
    below = Card(text=text, colour=colour, fields=table.fields) if text or table.fields else None
    return Card(page.title, "\n".join(log), colour=colour, table=below)


def _landmarks(pages: Sequence[Page]) -> Iterator[Choice]:
    """Offer the turning points, and then the start, an even spread of chapters, and the end."""
    turnings = [nth for nth, page in enumerate(pages) if page.turning]
    for nth in turnings:
        yield Choice(str(nth), clip(plain(pages[nth].turning), 100), _where(pages, nth), "⚡")
    last = len(pages) - 1
    chapters = [nth for nth in range(1, last) if pages[nth].title != pages[nth - 1].title]
    spread = chapters[:: len(chapters) // MOST_CHAPTERS + 1]
    for nth in dict.fromkeys([0, *spread, last]):
        label = tr("The start") if nth == 0 else tr("The end") if nth == last else clip(plain(pages[nth].title), 100)
        if nth not in turnings:
            yield Choice(str(nth), label, tr("Page {nth}", nth=nth + 1))


def _where(pages: Sequence[Page], nth: int) -> str:
    return clip(tr("Page {nth} · {plain}", nth=nth + 1, plain=plain(pages[nth].title)), 100)


def _ago(seconds: float) -> str:
    for wording, size in (
        (later("{count} d ago"), 86_400),
        (later("{count} h ago"), 3600),
        (later("{count} min ago"), 60),
    ):
        if seconds >= size:
            return tr(wording, count=int(seconds // size))
    return tr("just now")


def label_of(game: Played, names: Sequence[str], now: float) -> str:
    """Return a line that tells a game from the server's others, for a list of suggestions."""
    parts = applicable(
        (True, heading(find_mode(game.game, game.rules))),
        (game.round is not None, tr("round {round}, table {table}", round=game.round, table=game.table)),
        (game.status != "finished", tr("cut short")),
        (True, _ago(now - game.ended_at / 1000)),
    )
    facts = " · ".join(parts)
    return clip(f"{facts} · {', '.join(names)}", 100) if names else facts
