"""Backstab's Rules, in pages that each fit a phone, worded from the numbers in play."""

from collections.abc import Iterator, Sequence

from bot.games.munchkin.backstab.cards import Content, Find, Monster, Options
from bot.games.munchkin.backstab.loot import Loot
from bot.language import tr, translated, trn
from bot.render.cards import Card
from bot.render.munchkin.backstab import guide
from bot.render.munchkin.backstab.effects import bad_text, effects_text, gear_text, trick_text
from bot.render.munchkin.shared import COLOUR, find_effects, icon
from bot.render.own_cards import OwnCards
from bot.render.text import applicable, escape, lines_within, listed

_LONGEST_PAGE = 4000


def first_page(content: Content, _: Options) -> Card:
    goal = tr("**The first to level {goal} wins.**", goal=content.goal)
    prize = tr("A win brings levels and coins. A loss costs HP, and deals you a trick.")
    if content.loot:
        goal = tr("**Climb to level {goal}, then beat the boss to win.**", goal=content.goal - 1)
        prize = tr("A win brings levels, coins and gear. A loss costs HP, and the monster's bad stuff.")
    lines = [
        goal,
        "",
        tr("🚪 **Choose a door:** the monster on show, or a hidden card.")
        if content.doors
        else tr("🎴 **Draw** a card on your turn. Most are monsters."),
        tr("🤫 Rivals help, heckle or lay a trick, in secret."),
        tr("⚔️ Fight alone, take one helper, or flee. You may add a trick from **My hand**."),
        tr("🎲 **Your force and one die must top the monster.**"),
        f"🏆 {prize}",
        "",
        (
            trn(
                "-# You start with force {force} ({force2} at a table of two), {hp} HP and {count} secret "
                "trick. After round {rounds} the highest level wins, then most coins, most HP and the later"
                " seat.",
                "-# You start with force {force} ({force2} at a table of two), {hp} HP and {count} secret "
                "tricks. After round {rounds} the highest level wins, then most coins, most HP and the "
                "later seat.",
                content.first_tricks,
                force=content.force,
                force2=content.force + content.pair_force,
                hp=content.hp,
                rounds=content.rounds,
            )
        ),
    ]
    return _page(tr("📜 Munchkin: Backstab"), lines)


def other_pages(content: Content, _: Options, own: OwnCards) -> list[Card]:
    loot = content.loot
    return [
        _rivals(content),
        *([_haggling()] if content.doors else []),
        _losing(content),
        *([_gear(content, loot), _boss(content, loot, own)] if loot else []),
        _classes(content),
        _tricks(content, tr("🎭 Tricks for a rival's fight"), own=False),
        _tricks(content, tr("🔥 Tricks for your own fight"), own=True),
        _doors(content),
        *(
            _floors(content, loot, own)
            if loot
            else [_page(tr("👺 Monsters"), _monsters(content, [*content.monsters], own))]
        ),
    ]


def _page(title: str, lines: Sequence[str]) -> Card:
    return Card(title, lines_within(lines, _LONGEST_PAGE), colour=COLOUR)


def _rivals(content: Content) -> Card:
    lines = guide.rivals_choices(content)
    if loot := content.loot:
        lines += [
            "",
            (
                tr(
                    "**A helper names a price:** nothing, the monster's coins, its gear, or one of the hero's"
                    " new levels. The hero takes one offer or none. {heros_trick}",
                    heros_trick=guide.heros_trick(loot),
                )
            ),
            "",
            tr(
                "-# A monster that loses to any roll gives up at once, unless it is the boss or the hero "
                "wears the crown."
            ),
            (
                tr(
                    "-# With {neighbours_from} or more players only the hero's two neighbours are asked, but "
                    "everyone is when jeers count.",
                    neighbours_from=loot.neighbours_from,
                )
            ),
        ]
    return _page(tr("🤝 Help and heckles"), lines)


def _haggling() -> Card:
    lines = [
        tr("💬 Once a fight, the hero may name a lower price to one bidder, in the order level, gear, coins, free."),
        tr("🤝 **Accept**: the fight rolls at once, at that price, with any trick that the hero added."),
        tr("🙅 **Refuse**: that offer goes, and the hero chooses again. The trick is unspent, and still secret."),
        "",
        tr("An offer shows how often its bidder has helped (🤝) and betrayed (🗡️). Only revealed betrayals count."),
        tr("-# A False Friend may accept or refuse. No answer is a refusal."),
    ]
    return _page(tr("💬 Counter-offers and trust"), lines)


def _losing(content: Content) -> Card:
    lines = [
        f"🏃 {guide.fleeing(content)}",
        (
            trn(
                "👻 At 0 HP you lose {count} level, draw a trick and are a ghost, who can heckle and lay "
                "tricks. Your next turn is spent rising at {rise} HP.",
                "👻 At 0 HP you lose {count} levels, draw a trick and are a ghost, who can heckle and lay "
                "tricks. Your next turn is spent rising at {rise} HP.",
                content.fall,
                rise=content.rise,
            )
        ),
    ]
    if content.curses:
        lines += ["", tr("**Curses.** You bear the newest until you win a fight, as hero or helper.")]
        lines += [
            f"{one.emoji} **{translated(name)}**: {effects_text(one.effects)}" for name, one in content.curses.items()
        ]
    return _page(tr("👻 When things go wrong"), lines)


def _gear(content: Content, loot: Loot) -> Card:
    climbs = listed(
        tr("the {name} at {level}", name=translated(floor.name), level=floor.level) for floor in loot.floors[1:]
    )
    lines = [
        tr("🎩 You wear a hat, a weapon and boots. Every monster shows a piece, which its winner takes."),
        (
            trn(
                "🔄 A piece puts itself on if it leaves you more force, or as much and is from a higher "
                "floor. The spare sells for {count} coin a floor.",
                "🔄 A piece puts itself on if it leaves you more force, or as much and is from a higher "
                "floor. The spare sells for {count} coins a floor.",
                loot.spare_coins,
            )
        ),
        tr("✨ Each piece of a set after the first adds {set_force} force.", set_force=loot.set_force),
        *applicable(
            (loot.force_levels, tr("💪 You gain 1 force at level {items}.", items=listed(map(str, loot.force_levels)))),
            (climbs, tr("🪜 Between rounds the party climbs by its average level: to {climbs}.", climbs=climbs)),
        ),
        tr(
            "-# Tables of {head_start_from} or more start at level {head_start_level}, with a piece of gear.",
            head_start_from=loot.head_start_from,
            head_start_level=loot.head_start_level,
        ),
    ]
    return _page(tr("🎩 Gear and floors"), lines)


def _boss(content: Content, loot: Loot, own: OwnCards) -> Card:
    lines = [
        (
            tr(
                "👑 The sole leader wears the crown from level {crown_level}. In their fights **jeers "
                "count**: each heckle or laid trick adds {jeer_force} to the monster, up to "
                "{most_jeer_force}.",
                crown_level=loot.crown_level,
                jeer_force=loot.jeer_force,
                most_jeer_force=loot.most_jeer_force,
            )
        ),
        *applicable((loot.most_underdog_force, guide.underdog(loot))),
        _boss_rule(content, loot),
        "",
        *_monsters(content, [name for name, monster in content.monsters.items() if monster.boss], own),
    ]
    return _page(tr("👑 The crown and the boss"), lines)


def _boss_rule(content: Content, loot: Loot) -> str:
    if content.doors:
        return tr(
            "🚨 {last_door} Against the boss nobody helps, jeers count, and you may flee.\n🥱 {tiring}",
            last_door=guide.last_door(content),
            tiring=guide.tiring(content, loot),
        )
    return tr(
        "🚨 At level {goal} you draw this game's boss. Nobody helps, nobody flees, and jeers "
        "count. Each loss makes it {boss_wound} weaker against you.",
        goal=content.goal - 1,
        boss_wound=loot.boss_wound,
    )


def _classes(content: Content) -> Card:
    lines = [f"{icon(name)} **{translated(name)}**: {guide.gift(content, name)}" for name in content.classes]
    if loot := content.loot:
        lines += [
            "",
            trn(
                "The Merchant calls every {count} round, and sells each player one of:",
                "The Merchant calls every {count} rounds, and sells each player one of:",
                loot.merchant_every,
            ),
        ]
        lines += [tr("🎩 **the piece on show** for {gear_price}, if you would wear it", gear_price=loot.gear_price)]
    else:
        lines += [
            "",
            trn(
                "The deck has {count} Merchant, who sell each player one of:",
                "The deck has {count} Merchants, who sell each player one of:",
                content.merchants,
            ),
        ]
    return _page(tr("⚖️ Classes and the Merchant"), [*lines, *guide.stall(content)])


def _tricks(content: Content, title: str, *, own: bool) -> Card:
    names = [name for name, trick in content.tricks.items() if trick.own == own]
    lines = [f"{icon(name)} **{translated(name)}**: {trick_text(content, name)}" for name in names]
    limits = tr(
        "-# A hand holds {most_tricks}, and drops its oldest. No trick gives the last level.",
        most_tricks=content.most_tricks,
    )
    return _page(title, [*lines, limits])


def _doors(content: Content) -> Card:
    lines = [
        f"{icon(name)} **{translated(name)}** ×{one.copies}: {_find(content, one)}"
        for name, one in content.finds.items()
    ]
    if content.doors:
        rule = tr(
            "The open door's monster stays until a hero takes it on. The hidden door has another monster, or a find."
        )
        return _page(tr("🚪 The two doors"), [rule, "", *lines])
    return _page(tr("🚪 Other cards"), lines or [tr("Every card is a monster.")])


def _find(content: Content, find: Find) -> str:
    tricks, bad = trn("{count} trick", "{count} tricks", find.tricks), bad_text(content, find.bad)
    others = applicable(
        (
            find.tricks,
            tr("{tricks} for a {favours}", tricks=tricks, favours=translated(find.favours)) if find.favours else tricks,
        ),
        (bad, tr("lose {bad}", bad=bad) if find.bad.lose else bad),
    )
    return listed(find_effects(find.coins, find.damage, find.heal) + others)


def _floors(content: Content, loot: Loot, own: OwnCards) -> Iterator[Card]:
    # A menu holds 25 pages, so a dungeon of many floors lists the first of them.
    for number, floor in enumerate(loot.floors[:8], 1):
        monsters = [name for name, monster in content.monsters.items() if monster.floor == number]
        yield _page(tr("👺 {name}: monsters", name=translated(floor.name)), _monsters(content, monsters, own))
        pieces = {name: piece for name, piece in content.gear.items() if piece.floor == number}
        lines = [f"{_title(name, piece.emoji, own)}\n-# {gear_text(piece)}" for name, piece in pieces.items()]
        yield _page(tr("🎁 {name}: gear", name=translated(floor.name)), lines)


def _title(name: str, emoji: str, own: OwnCards) -> str:
    """Return a card's face and name on this server."""
    return f"{own.faces.get(name, emoji)} **{escape(own.names.get(name, translated(name)))}**"


def _monsters(content: Content, names: Sequence[str], own: OwnCards) -> list[str]:
    lines = []
    for name in names:
        monster = content.monsters[name]
        copies = f" ×{monster.copies}" if monster.copies else ""
        title = _title(name, monster.emoji or icon(name), own)
        lines.append(f"{title}{copies} ⚔️{monster.force}\n-# {_card(content, monster)}")
    return lines


def _card(content: Content, monster: Monster) -> str:
    win = "" if monster.boss else tr("Lv+{levels} 💰{loot}", levels=monster.levels, loot=monster.loot)
    loss = ", ".join(filter(None, [tr("lose {damage} HP", damage=monster.damage), bad_text(content, monster.bad)]))
    return " · ".join(filter(None, [win, loss, effects_text(monster.effects)]))
