"""Classic Munchkin's rules and lobby, worded from the numbers in play."""

from collections import Counter

from bot.games.munchkin.cards import Content, Find, Gang, Monster, Options, deck_of
from bot.games.munchkin.table import MERCHANT
from bot.render.cards import Card, Field
from bot.render.look import Lobby, Panel
from bot.render.munchkin.shared import COLOUR, class_select, find_effects, icon
from bot.render.text import applicable, counted, listed


def gift(content: Content, name: str) -> str:
    calling = content.classes[name]
    factors = (("coins from cards", calling.coins), ("healing", calling.healing), ("force in a fight", calling.force))
    gifts = [f"{factor}× {what}" for what, factor in factors if factor > 1]
    gifts += [f"ignores {card}" for card in calling.ignores]
    gifts += [f"the only one the {card} helps" for card, find in content.finds.items() if find.only == name]
    return "; ".join(gifts) or "no gift"


def _monster(monster: Monster) -> str:
    damage = "all your HP" if monster.damage is None else f"{monster.damage} HP"
    losses = listed([damage, *applicable((monster.drain, f"{monster.drain} force"))])
    return f"force {monster.force}; pays {counted(monster.loot, 'coin')}, or takes {losses}"


def _find(content: Content, find: Find) -> str:
    if not find.only:
        return listed(find_effects(find.coins, find.damage, find.heal))
    calling = content.classes[find.only]
    effects = find_effects(find.coins * calling.coins, find.damage, find.heal * calling.healing)
    return f"{listed(effects)}, for a {find.only} only"


def rules(content: Content, options: Options) -> Card:
    deck = deck_of(content, options)
    copies = Counter("Gang" if isinstance(card, Gang) else card for card in deck)
    gangs_only = {monster for card in deck if isinstance(card, Gang) for monster in card.gang} - copies.keys()
    health, force = content.health_potion, content.force_potion
    monsters = {name: _monster(monster) for name, monster in content.monsters.items()}
    monsters["Gang"] = (
        "monsters in a row. Each one beaten pays; after a loss, all the rest strike. Beat all for one level"
    )
    others = {
        MERCHANT: f"buy {health.gain} HP for {health.price} coins, {force.gain} force for {force.price}, or nothing"
    }
    others |= {name: _find(content, find) for name, find in content.finds.items()}

    def cards(title: str, effects: dict[str, str]) -> list[Field]:
        lines = [f"{icon(name)} **{name}** ×{copies[name]}: {effects[name]}" for name in effects if copies[name]]
        # A monster that comes only in gangs has no card of its own, but players still need its figures.
        lines += [f"{icon(name)} **{name}**, in gangs: {effects[name]}" for name in effects if name in gangs_only]
        return [Field(title, "\n".join(lines))] if lines else []

    return Card(
        "📜 Munchkin",
        f"Draw a card each turn. **Level {content.goal} wins, and 0 HP is out**; the rest play on for their places, "
        f"for at most {content.rounds} rounds. Any still playing then rank in turn order.\n"
        f"You start at level 1 with force {content.force}, {content.hp} HP and {content.coins} coins. "
        "Your **attack** is force + level. Top a monster's force to take its loot and a level. "
        f"A tie goes to the {options.ties}.",
        colour=COLOUR,
        fields=[
            Field("Classes", "\n".join(f"{icon(name)} **{name}**: {gift(content, name)}" for name in content.classes)),
            *cards("Monsters", monsters),
            *cards("Other cards", others),
        ],
        footer="Auto-draw plays your turns for you, and stops at a Merchant.",
    )


def lobby(draft: Lobby) -> Panel:
    options: Options = draft.options
    house = applicable(
        (options.deck, f"the host's own deck of {len(options.deck or ()):,} cards"),
        (not options.shuffle, "no shuffle"),
        (options.ties == "player", "ties go to the player"),
    )
    return Panel(
        text=f"**House rules:** {listed(house)}." if house else "",
        rows=[class_select(draft.content.classes, lambda name: gift(draft.content, name))],
    )
