"""The renderer of every ruleset."""

from bot.games.game import Mode
from bot.games.munchkin.classic import Classic as Munchkin
from bot.render.look import Look
from bot.render.munchkin import classic as munchkin

LOOKS: dict[Mode, Look] = {
    Munchkin: munchkin.LOOK,
}
