"""The renderer of every ruleset."""

from bot.games.battle.classic import Classic as Battle
from bot.games.duel.classic import Classic as Duel
from bot.games.game import Mode
from bot.games.munchkin.classic import Classic as Munchkin
from bot.games.tournament.classic import Classic as Tournament
from bot.render.battle import guide as battle
from bot.render.duel import classic as duel
from bot.render.look import Look
from bot.render.munchkin import classic as munchkin
from bot.render.tournament import guide as tournament

LOOKS: dict[Mode, Look] = {
    Munchkin: munchkin.LOOK,
    Tournament: tournament.LOOK,
    Battle: battle.LOOK,
    Duel: duel.LOOK,
}
