"""The renderer of every ruleset, in the order in which /play and /help list them."""

from bot.games.battle.classic import Classic as Battle
from bot.games.battle.gauntlet import Gauntlet
from bot.games.duel.classic import Classic as Duel
from bot.games.duel.showdown import Showdown
from bot.games.game import Mode
from bot.games.hub.rules import Hub
from bot.games.munchkin.backstab.rules import Backstab
from bot.games.munchkin.classic import Classic as Munchkin
from bot.games.tournament.classic import Classic as Tournament
from bot.render.battle import gauntlet
from bot.render.battle import guide as battle
from bot.render.duel import classic as duel
from bot.render.duel import showdown
from bot.render.hub import narrator as hub
from bot.render.look import Look
from bot.render.munchkin.backstab import narrator as backstab
from bot.render.munchkin.classic import narrator as munchkin
from bot.render.tournament import guide as tournament

LOOKS: dict[Mode, Look] = {
    Munchkin: munchkin.LOOK,
    Backstab: backstab.LOOK,
    Tournament: tournament.LOOK,
    Duel: duel.LOOK,
    Showdown: showdown.LOOK,
    Battle: battle.LOOK,
    Gauntlet: gauntlet.LOOK,
    Hub: hub.LOOK,
}
