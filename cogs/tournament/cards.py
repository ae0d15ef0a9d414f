"""The roll of champions."""

from collections.abc import Mapping, Sequence

from bot.content.text import clean_name
from bot.games.tournament.draw import generated_name
from bot.language import later, tr, translated, trn
from bot.render.cards import Button, Card, Field
from bot.render.text import INDENT, escape, fields_of
from cogs.league.store.standings import Champion

LISTED = 10
_HEADINGS = {True: later("🏆 Weekly cups"), False: later("🏰 Other tournaments")}
_OLDER = {True: later("Older cups"), False: later("Older tournaments")}


def _billing(champion: Champion) -> str:
    """Name the fighter, and its member if they go by another name."""
    fighter = clean_name(champion.name) or champion.member
    if not fighter:
        return tr("*Name withdrawn*")
    if champion.user_id is None:
        return f"**{escape(generated_name(fighter))}**"
    if champion.member in ("", fighter):
        return f"**{escape(fighter)}** 👤"
    return f"**{escape(fighter)}** 👤 {escape(champion.member)}"


def _entry(champion: Champion) -> str:
    details = [
        escape(champion.cup_name),
        f"<t:{champion.ended_at // 1000}:d>",
        trn("{count} member", "{count} members", champion.members),
    ]
    return f"{_billing(champion)} · {translated(champion.victor)}\n{INDENT}{' · '.join(filter(None, details))}"


def champions_card(rolls: Mapping[bool, Sequence[Champion]], *, older: bool = False) -> Card:
    """Show a page of the cups' roll (under True), the others' or both. One longer than a page gets a button."""
    fields: list[Field] = []
    buttons = [Button("champions", tr("Latest"))] if older else []
    for cup, roll in rolls.items():
        lines = [*map(_entry, roll[:LISTED])]
        fields += fields_of(tr(_HEADINGS[cup]), lines) if lines else []
        if len(roll) > LISTED:
            last = roll[LISTED - 1]
            buttons.append(Button(f"champions-older:{cup:d}:{last.ended_at}:{last.session_id}", tr(_OLDER[cup])))
    if not fields:
        return Card(
            tr("👑 Champions"), tr("No tournament with two members in it has ended here. Try `/tournament start`.")
        )
    text = tr("The latest first. 👤 marks a member, or their fighter.")
    return Card(tr("👑 Champions"), text, fields=fields, rows=[buttons] if buttons else [])
