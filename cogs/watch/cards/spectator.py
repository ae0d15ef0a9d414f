"""A spectator's private card."""

from collections.abc import Sequence

from bot.games.game import Mode
from bot.language import tr
from bot.render.cards import Button, Card, Choice, Select
from bot.render.look import look_of
from bot.render.text import clip
from bot.sessions.session import Session
from cogs.watch.cards.backing import backing_section
from cogs.watch.cards.coverage import Coverage

MOST_CHOICES = 25


def watch_card(
    session: Session, coverage: Coverage, user_id: int, lines: Sequence[str] = (), buttons: Sequence[Button] = ()
) -> Card:
    """Return a member's card, with the `lines` and `buttons` that other features add.

    Its controls name the session in their argument. As the session's own, every card's would be removed at its end.
    """
    look, over = look_of(session.mode), coverage.over
    backing, rows = backing_section(session, coverage, user_id)
    if not over:
        rows = [*rows, [*buttons, Button(f"watch:{session.id}", tr("Refresh"), emoji="🔄")]]
    where = " · ".join(filter(None, [f"<#{session.channel_id}>", coverage.chapter]))
    parts = [f"-# {where}\n{coverage.chances}", coverage.catch_up, "\n".join([*backing, *lines])]
    title = tr("👀 Game over") if over else tr("👀 Who will win?")
    return Card(title, "\n\n".join(filter(None, parts)), colour=look.colour, rows=rows)


def choice_card(games: Sequence[tuple[int, Mode, str]]) -> Card:
    """Offer live games, each given as its session's id, its ruleset and its channel's name."""
    choices = [
        Choice(
            str(session_id),
            clip(f"#{channel}", 100),
            f"{tr(look_of(mode).title)}: {tr(look_of(mode).variant)}",
            look_of(mode).emoji,
        )
        for session_id, mode, channel in games[:MOST_CHOICES]
    ]
    return Card(content=tr("Which game will you watch?"), rows=[Select("watch", tr("Watch a game"), choices)])
