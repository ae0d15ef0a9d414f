"""What single games add to the command line. A game that adds nothing needs no entry."""

from bot.cli.games import battle, munchkin, tournament

FLAGS = (munchkin.DECK, tournament.PER_BRACKET, battle.FILE, battle.SETUP, battle.TWIST)
COMMANDS = (tournament.odds,)
