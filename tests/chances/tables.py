"""The bot games that the models are fitted on and measured against: the shipped set-ups, and varied ones."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from bot.content.shipped import content_at, content_of, stock_options
from bot.games.autoplay import deal, play_on
from bot.games.battle.classic import Classic as Battle
from bot.games.battle.gauntlet import Gauntlet
from bot.games.battle.gauntlet import Options as GauntletOptions
from bot.games.battle.party import retrained
from bot.games.battle.roster import Roster
from bot.games.battle.route import route_of
from bot.games.dice import Dice
from bot.games.duel.showdown import Showdown
from bot.games.munchkin.backstab.rules import Backstab
from bot.games.munchkin.cards import Options
from bot.games.munchkin.classic import Classic as Munchkin


def seated(mode, seed, content, options):
    """Deal Munchkin to two to six players, most often three or four, of any classes."""
    dice = Dice(seed, "table")
    classes = [dice.pick(list(content.classes)) for _ in range(dice.pick([2, 3, 3, 4, 4, 5, 6]))]
    return deal(mode, seed, content, options, classes)


def munchkin(seed):
    return seated(Munchkin, seed, content_of(Munchkin), Options())


def munchkin_with_any_deck(seed):
    """Give each card of the usual deck from none to three times its copies, and perhaps a few more."""
    content, dice = content_of(Munchkin), Dice(seed, "deck")
    deck = ["Goblin"] * 5
    for line in content.deck:
        deck += [line.card] * (line.copies * dice.below(7) // 2 + dice.pick([0, 0, 1, 3]))
    return seated(Munchkin, seed, content, Options(tuple(deck), ties=dice.pick(["monster", "player"])))


def backstab(seed):
    return seated(Backstab, seed, content_of(Backstab), stock_options(Backstab))


def second_backstab(seed):
    return seated(Backstab, seed, content_at(Backstab, 2), stock_options(Backstab))


def first_backstab(seed):
    return seated(Backstab, seed, content_at(Backstab, 1), stock_options(Backstab))


def scaled(figure, percent, dice, spread):
    """Take a percentage of a figure, give or take up to `spread` points."""
    return max(round(figure * (percent - spread + dice.below(2 * spread + 1)) / 100), 1)


def varied(enemy, percent, dice, spread):
    hp, damage = scaled(enemy.hp, percent, dice, spread), scaled(enemy.damage, percent, dice, spread)
    return replace(enemy, hp=hp, damage=damage, weight=scaled(enemy.weight, 100, dice, spread))


def battle(seed):
    """Deal the default set-up a quarter of the time, since bots always win it, and otherwise the hard one."""
    content = content_of(Battle)
    return deal(Battle, seed, content, content.presets["default" if Dice(seed, "table").chance(25) else "hard"])


def battle_with_any_set_up(seed):
    content, dice = content_of(Battle), Dice(seed, "table")
    laws, presets = content.combat, list(content.presets.values())
    heroes = dice.shuffled(dice.pick(presets).party)[: 1 + dice.below(4)]
    party = tuple(retrained(laws, hero, dice.pick(list(laws.classes))) for hero in heroes)
    foes = dice.shuffled([enemy for preset in presets for enemy in preset.enemies])[: len(party) + dice.below(2)]
    enemies = tuple(varied(enemy, 110, dice, 30) for enemy in foes)
    weapons = tuple(replace(one, damage=scaled(one.damage, 100, dice, 30)) for one in dice.pick(presets).weapons)
    return deal(Battle, seed, content, Roster(party, enemies, weapons))


def gauntlet(seed):
    content = content_of(Gauntlet)
    draw = f"/{Dice(seed, 'table').pick(content.twists).name}"
    return deal(Gauntlet, seed, content, GauntletOptions(content.party, draw=draw))


def first_gauntlet(seed):
    return deal(Gauntlet, seed, content_at(Gauntlet, 1), stock_options(Gauntlet))


def gauntlet_with_any_numbers(seed):
    content, dice = content_at(Gauntlet, 1), Dice(seed, "table")
    percent = 88 + dice.below(21)
    stages = tuple(
        replace(stage, pools=tuple(tuple(varied(one, percent, dice, 20) for one in pool) for pool in stage.pools))
        for stage in content.stages
    )
    party = tuple(
        replace(one, hp=scaled(one.hp, 100, dice, 30), mana=one.mana * dice.below(5) // 2) for one in content.party
    )
    weapons = tuple(replace(one, damage=scaled(one.damage, 100, dice, 25)) for one in content.weapons)
    healing = 50 + dice.below(101)
    rests = tuple(replace(one, heals=one.heals * healing // 100) for one in content.rests)
    changed = replace(content, stages=stages, party=party, weapons=weapons, rests=rests)
    return deal(Gauntlet, seed, changed, GauntletOptions(party))


def showdown(seed):
    content, dice = content_of(Showdown), Dice(seed, "table")
    return deal(Showdown, seed, content, stock_options(Showdown), [dice.pick(list(content.champions)) for _ in "ab"])


def levels(view):
    return [player.level for player in view.state.players]


def backstab_levels(view):
    return [player.level for player in view.table.players]


def hp_shares(field):
    sides = (field.fight.heroes, field.roster.party), (field.fight.enemies, field.roster.enemies)
    return [sum(one.hp for one in now) / sum(one.hp for one in full) for now, full in sides]


def gauntlet_hp_shares(view):
    return hp_shares(view.field)


def showdown_hp_shares(view):
    return [stance.hp / matchup.own.hp for stance, matchup in zip(view.stances, view.matchups, strict=True)]


class Table(NamedTuple):
    """How a seed deals a game, and the figures that tell its leader.

    Its model is fitted on `fitted_on` such games, and measured at `measured_percent` of the prompts of others.
    """

    model: str
    deal: Callable
    standing: Callable
    fitted_on: int
    measured_percent: int = 25


TABLES = {
    "munchkin": Table("munchkin-classic", munchkin, levels, 6000),
    "munchkin-decks": Table("munchkin-classic", munchkin_with_any_deck, levels, 4000),
    "backstab": Table("munchkin-backstab", backstab, backstab_levels, 2800),
    "backstab-2": Table("munchkin-backstab-2", second_backstab, backstab_levels, 5000),
    "backstab-1": Table("munchkin-backstab-2", first_backstab, backstab_levels, 5000),
    "battle": Table("battle-classic", battle, hp_shares, 1500, 10),
    "battle-set-ups": Table("battle-classic", battle_with_any_set_up, hp_shares, 4000, 10),
    "gauntlet": Table("battle-gauntlet", gauntlet, gauntlet_hp_shares, 5000),
    "gauntlet-1": Table("battle-gauntlet", first_gauntlet, gauntlet_hp_shares, 1000),
    "gauntlet-varied": Table("battle-gauntlet", gauntlet_with_any_numbers, gauntlet_hp_shares, 2000),
    "showdown": Table("", showdown, showdown_hp_shares, 0, 100),
}


def reseeded(game, seed):
    """Copy a game under another seed. A Gauntlet keeps as much of its route as has been seen."""
    twin = type(game)(seed, game.content, game.options, game.picks)
    twin.restore(game.save())
    if isinstance(game, Gauntlet):
        known = len(game.state.taken) + 1
        twin.route, twin._rosters = game.route[:known] + route_of(game.numbers, seed)[known:], {}
    return twin


def prompts(game, percent=100):
    """Let bots play a game to its end, pausing at the start of a random percentage of its prompts."""
    dice, number = Dice(game.seed, "sample"), 0
    while game.prompt():
        if game.number != number and dice.chance(percent):
            yield game.number
        number = game.number
        play_on(game, {}, dice)
        game.events.clear()
