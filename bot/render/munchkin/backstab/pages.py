"""Backstab's Rules, in pages that each fit a phone, worded from the numbers in play."""

from collections.abc import Iterator, Sequence

from bot.games.munchkin.backstab.cards import Content, Find, Monster, Options
from bot.games.munchkin.backstab.loot import Loot
from bot.render.cards import Card
from bot.render.munchkin.backstab import guide
from bot.render.munchkin.backstab.effects import bad_text, effects_text, gear_text, trick_text
from bot.render.munchkin.shared import COLOUR, find_effects, icon
from bot.render.own_cards import OwnCards
from bot.render.text import applicable, counted, escape, lines_within, listed

_LONGEST_PAGE = 4000


def first_page(content: Content, _: Options) -> Card:
    goal = f"**The first to level {content.goal} wins.**"
    prize = "A win brings levels and coins. A loss costs HP, and deals you a trick."
    if content.loot:
        goal = f"**Climb to level {content.goal - 1}, then beat the boss to win.**"
        prize = "A win brings levels, coins and gear. A loss costs HP, and the monster's bad stuff."
    lines = [
        goal,
        "",
        "🚪 **Choose a door:** the monster on show, or a hidden card."
        if content.doors
        else "🎴 **Draw** a card on your turn. Most are monsters.",
        "🤫 Rivals help, heckle or lay a trick, in secret.",
        "⚔️ Fight alone, take one helper, or flee. You may add a trick from **My hand**.",
        "🎲 **Your force and one die must top the monster.**",
        f"🏆 {prize}",
        "",
        (
            f"-# You start with force {content.force} ({content.force + content.pair_force} at a table of two), "
            f"{content.hp} HP and {counted(content.first_tricks, 'secret trick')}. After round {content.rounds} the "
            "highest level wins, then most coins, most HP and the later seat."
        ),
    ]
    return _page("📜 Munchkin: Backstab", lines)


def other_pages(content: Content, _: Options, own: OwnCards) -> list[Card]:
    loot = content.loot
    return [
        _rivals(content),
        *([_haggling()] if content.doors else []),
        _losing(content),
        *([_gear(content, loot), _boss(content, loot, own)] if loot else []),
        _classes(content),
        _tricks(content, "🎭 Tricks for a rival's fight", own=False),
        _tricks(content, "🔥 Tricks for your own fight", own=True),
        _doors(content),
        *(
            _floors(content, loot, own)
            if loot
            else [_page("👺 Monsters", _monsters(content, [*content.monsters], own))]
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
                "**A helper names a price:** nothing, the monster's coins, its gear, or one of the hero's new levels. "
                f"The hero takes one offer or none. {guide.heros_trick(loot)}"
            ),
            "",
            "-# A monster that loses to any roll gives up at once, unless it is the boss or the hero wears the crown.",
            (
                f"-# With {loot.neighbours_from} or more players only the hero's two neighbours are asked, "
                "but everyone is when jeers count."
            ),
        ]
    return _page("🤝 Help and heckles", lines)


def _haggling() -> Card:
    lines = [
        "💬 Once a fight, the hero may name a lower price to one bidder, in the order level, gear, coins, free.",
        "🤝 **Accept**: the fight rolls at once, at that price, with any trick that the hero added.",
        "🙅 **Refuse**: that offer goes, and the hero chooses again. The trick is unspent, and still secret.",
        "",
        "An offer shows how often its bidder has helped (🤝) and betrayed (🗡️). Only revealed betrayals count.",
        "-# A False Friend may accept or refuse. No answer is a refusal.",
    ]
    return _page("💬 Counter-offers and trust", lines)


def _losing(content: Content) -> Card:
    lines = [
        f"🏃 {guide.fleeing(content)}",
        (
            f"👻 At 0 HP you lose {counted(content.fall, 'level')}, draw a trick and are a ghost, who can heckle and "
            f"lay tricks. Your next turn is spent rising at {content.rise} HP."
        ),
    ]
    if content.curses:
        lines += ["", "**Curses.** You bear the newest until you win a fight, as hero or helper."]
        lines += [f"{one.emoji} **{name}**: {effects_text(one.effects)}" for name, one in content.curses.items()]
    return _page("👻 When things go wrong", lines)


def _gear(content: Content, loot: Loot) -> Card:
    climbs = listed(f"the {floor.name} at {floor.level}" for floor in loot.floors[1:])
    lines = [
        "🎩 You wear a hat, a weapon and boots. Every monster shows a piece, which its winner takes.",
        (
            "🔄 A piece puts itself on if it leaves you more force, or as much and is from a higher floor. "
            f"The spare sells for {counted(loot.spare_coins, 'coin')} a floor."
        ),
        f"✨ Each piece of a set after the first adds {loot.set_force} force.",
        *applicable(
            (loot.force_levels, f"💪 You gain 1 force at level {listed(map(str, loot.force_levels))}."),
            (climbs, f"🪜 Between rounds the party climbs by its average level: to {climbs}."),
        ),
        f"-# Tables of {loot.head_start_from} or more start at level {loot.head_start_level}, with a piece of gear.",
    ]
    return _page("🎩 Gear and floors", lines)


def _boss(content: Content, loot: Loot, own: OwnCards) -> Card:
    lines = [
        (
            f"👑 The sole leader wears the crown from level {loot.crown_level}. In their fights **jeers count**: each "
            f"heckle or laid trick adds {loot.jeer_force} to the monster, up to {loot.most_jeer_force}."
        ),
        *applicable((loot.most_underdog_force, guide.underdog(loot))),
        _boss_rule(content, loot),
        "",
        *_monsters(content, [name for name, monster in content.monsters.items() if monster.boss], own),
    ]
    return _page("👑 The crown and the boss", lines)


def _boss_rule(content: Content, loot: Loot) -> str:
    if content.doors:
        return (
            f"🚨 {guide.last_door(content)} Against the boss nobody helps, jeers count, and you may flee.\n"
            f"🥱 {guide.tiring(content, loot)}"
        )
    return (
        f"🚨 At level {content.goal - 1} you draw this game's boss. Nobody helps, nobody flees, and jeers count. "
        f"Each loss makes it {loot.boss_wound} weaker against you."
    )


def _classes(content: Content) -> Card:
    lines = [f"{icon(name)} **{name}**: {guide.gift(content, name)}" for name in content.classes]
    if loot := content.loot:
        lines += [
            "",
            f"The Merchant calls every {counted(loot.merchant_every, 'round')}, and sells each player one of:",
        ]
        lines += [f"🎩 **the piece on show** for {loot.gear_price}, if you would wear it"]
    else:
        lines += ["", f"The deck has {counted(content.merchants, 'Merchant')}, who sell each player one of:"]
    return _page("⚖️ Classes and the Merchant", [*lines, *guide.stall(content)])


def _tricks(content: Content, title: str, *, own: bool) -> Card:
    names = [name for name, trick in content.tricks.items() if trick.own == own]
    lines = [f"{icon(name)} **{name}**: {trick_text(content, name)}" for name in names]
    limits = f"-# A hand holds {content.most_tricks}, and drops its oldest. No trick gives the last level."
    return _page(title, [*lines, limits])


def _doors(content: Content) -> Card:
    lines = [f"{icon(name)} **{name}** ×{one.copies}: {_find(content, one)}" for name, one in content.finds.items()]
    if content.doors:
        rule = "The open door's monster stays until a hero takes it on. The hidden door has another monster, or a find."
        return _page("🚪 The two doors", [rule, "", *lines])
    return _page("🚪 Other cards", lines or ["Every card is a monster."])


def _find(content: Content, find: Find) -> str:
    tricks, bad = counted(find.tricks, "trick"), bad_text(content, find.bad)
    others = applicable(
        (find.tricks, f"{tricks} for a {find.favours}" if find.favours else tricks),
        (bad, f"lose {bad}" if find.bad.lose else bad),
    )
    return listed(find_effects(find.coins, find.damage, find.heal) + others)


def _floors(content: Content, loot: Loot, own: OwnCards) -> Iterator[Card]:
    # A menu holds 25 pages, so a dungeon of many floors lists the first of them.
    for number, floor in enumerate(loot.floors[:8], 1):
        monsters = [name for name, monster in content.monsters.items() if monster.floor == number]
        yield _page(f"👺 {floor.name}: monsters", _monsters(content, monsters, own))
        pieces = {name: piece for name, piece in content.gear.items() if piece.floor == number}
        lines = [f"{_title(name, piece.emoji, own)}\n-# {gear_text(piece)}" for name, piece in pieces.items()]
        yield _page(f"🎁 {floor.name}: gear", lines)


def _title(name: str, emoji: str, own: OwnCards) -> str:
    """Return a card's face and name on this server."""
    return f"{own.faces.get(name, emoji)} **{escape(own.names.get(name, name))}**"


def _monsters(content: Content, names: Sequence[str], own: OwnCards) -> list[str]:
    lines = []
    for name in names:
        monster = content.monsters[name]
        copies = f" ×{monster.copies}" if monster.copies else ""
        title = _title(name, monster.emoji or icon(name), own)
        lines.append(f"{title}{copies} ⚔️{monster.force}\n-# {_card(content, monster)}")
    return lines


def _card(content: Content, monster: Monster) -> str:
    win = "" if monster.boss else f"Lv+{monster.levels} 💰{monster.loot}"
    loss = ", ".join(filter(None, [f"lose {monster.damage} HP", bad_text(content, monster.bad)]))
    return " · ".join(filter(None, [win, loss, effects_text(monster.effects)]))
