"""Classic Munchkin's rules and lobby, worded from the numbers in play."""

from collections import Counter

from bot.games.munchkin.cards import Content, Find, Gang, Monster, Options, deck_of
from bot.games.munchkin.table import MERCHANT
from bot.language import number, tr, translated, trn
from bot.render.cards import Card, Field
from bot.render.look import Lobby, Panel
from bot.render.munchkin.shared import COLOUR, card_word, class_select, find_effects, icon
from bot.render.text import applicable, listed


def gift(content: Content, name: str) -> str:
    calling = content.classes[name]
    gifts = applicable(
        (calling.coins > 1, tr("{coins}× coins from cards", coins=calling.coins)),
        (calling.healing > 1, tr("{healing}× healing", healing=calling.healing)),
        (calling.force > 1, tr("{force}× force in a fight", force=calling.force)),
    )
    gifts += [tr("ignores {card}", card=translated(card)) for card in calling.ignores]
    gifts += [
        tr("the only one the {card} helps", card=translated(card))
        for card, find in content.finds.items()
        if find.only == name
    ]
    return "; ".join(gifts) or tr("no gift")


def _monster(monster: Monster) -> str:
    damage = tr("all your HP") if monster.damage is None else tr("{damage} HP", damage=monster.damage)
    losses = listed([damage, *applicable((monster.drain, tr("{drain} force", drain=monster.drain)))])
    return trn(
        "force {force}; pays {count} coin, or takes {losses}",
        "force {force}; pays {count} coins, or takes {losses}",
        monster.loot,
        force=monster.force,
        losses=losses,
    )


def _find(content: Content, find: Find) -> str:
    if not find.only:
        return listed(find_effects(find.coins, find.damage, find.heal))
    calling = content.classes[find.only]
    effects = find_effects(find.coins * calling.coins, find.damage, find.heal * calling.healing)
    return tr("{items}, for a {only} only", items=listed(effects), only=translated(find.only))


def tie_rule(options: Options) -> str:
    return tr("A tie goes to the player.") if options.ties == "player" else tr("A tie goes to the monster.")


def rules(content: Content, options: Options) -> Card:
    deck = deck_of(content, options)
    copies = Counter("Gang" if isinstance(card, Gang) else card for card in deck)
    gangs_only = {monster for card in deck if isinstance(card, Gang) for monster in card.gang} - copies.keys()
    health, force = content.health_potion, content.force_potion
    monsters = {name: _monster(monster) for name, monster in content.monsters.items()}
    monsters["Gang"] = tr(
        "monsters in a row. Each one beaten pays; after a loss, all the rest strike. Beat all for one level"
    )
    others = {
        MERCHANT: tr(
            "buy {gain} HP for {price} coins, {gain2} force for {price2}, or nothing",
            gain=health.gain,
            price=health.price,
            gain2=force.gain,
            price2=force.price,
        )
    }
    others |= {name: _find(content, find) for name, find in content.finds.items()}

    def cards(title: str, effects: dict[str, str]) -> list[Field]:
        lines = [
            f"{icon(name)} **{card_word(name)}** ×{copies[name]}: {effects[name]}" for name in effects if copies[name]
        ]
        # A monster that comes only in gangs has no card of its own, but players still need its figures.
        lines += [
            tr(
                "{emoji} **{name}**, in gangs: {effects}",
                emoji=icon(name),
                name=card_word(name),
                effects=effects[name],
            )
            for name in effects
            if name in gangs_only
        ]
        return [Field(title, "\n".join(lines))] if lines else []

    return Card(
        tr("📜 Munchkin"),
        tr(
            "Draw a card each turn. **Level {goal} wins, and 0 HP is out**; the rest play on for "
            "their places, for at most {rounds} rounds. Any still playing then rank in turn order.\n"
            "You start at level 1 with force {force}, {hp} HP and {coins} coins. Your **attack** is "
            "force + level. Top a monster's force to take its loot and a level. {tie_rule}",
            goal=content.goal,
            rounds=content.rounds,
            force=content.force,
            hp=content.hp,
            coins=content.coins,
            tie_rule=tie_rule(options),
        ),
        colour=COLOUR,
        fields=[
            Field(
                tr("Classes"),
                "\n".join(f"{icon(name)} **{card_word(name)}**: {gift(content, name)}" for name in content.classes),
            ),
            *cards(tr("Monsters"), monsters),
            *cards(tr("Other cards"), others),
        ],
        footer=tr("Auto-draw plays your turns for you, and stops at a Merchant."),
    )


def lobby(draft: Lobby) -> Panel:
    options: Options = draft.options
    house = applicable(
        (options.deck, tr("the host's own deck of {value} cards", value=number(len(options.deck or ())))),
        (not options.shuffle, tr("no shuffle")),
        (options.ties == "player", tr("ties go to the player")),
    )
    return Panel(
        text=tr("**House rules:** {items}.", items=listed(house)) if house else "",
        rows=[class_select(draft.content.classes, lambda name: gift(draft.content, name))],
    )
