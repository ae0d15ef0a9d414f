"""The renderer of every ruleset."""

from bot.games.game import Mode
from bot.games.munchkin.classic import Classic as Munchkin
from bot.games.tournament.classic import Classic as Tournament
from bot.render.look import Look
from bot.render.munchkin import classic as munchkin
from bot.render.tournament import guide as tournament

LOOKS: dict[Mode, Look] = {
    Munchkin: munchkin.LOOK,
    Tournament: tournament.LOOK,
}
