"""Repeat and Finish fight, which make several of a member's moves in the Gauntlet at one press."""

from collections.abc import Iterator
from itertools import chain

from bot.chat.house import Click, House
from bot.errors import RefusedError
from bot.games.battle import shortcuts
from bot.games.battle.gauntlet import View
from bot.sessions import play
from bot.sessions.session import Person, Session


def _own_turns(session: Session, person: Person) -> Iterator[tuple[int, View]]:
    """Yield the member's turns in the present fight, playing the enemies' and the bots' in between.

    It ends with the fight, at another member's turn, or when a hero is in danger.
    """
    game, own = play.game_of(session), session.seats_of(person.id)
    while (prompt := game.prompt()) and not (view := game.view(None)).offer:
        if not prompt.seats or not session.attended(prompt.seats[0]):
            play.play_on(session)
        elif prompt.seats[0] in own and not shortcuts.in_danger(view.field):
            yield prompt.seats[0], view
        else:
            return


def repeat_round(session: Session, person: Person, number: int, target: int) -> None:
    hero, game = play.acting_seat(session, person, number), play.game_of(session)
    if not (move := shortcuts.repeated_move(game.view(None), hero, target)):
        raise RefusedError("This hero has no action that can be repeated now. Choose one on the board.")
    waiting = {*session.seats_of(person.id)}.intersection(game.view(None).field.living_heroes()) - {hero}
    play.move(session, person, number, [move])
    turns = _own_turns(session, person)
    while waiting and game.view(None).field.fight.enemies[target].hp and (turn := next(turns, None)):
        hero, view = turn
        if not (move := shortcuts.repeated_move(view, hero, target)):
            return
        play.move(session, person, game.number, [move])
        waiting &= {*view.field.living_heroes()} - {hero}


def finish_fight(session: Session, person: Person, number: int) -> None:
    hero, game = play.acting_seat(session, person, number), play.game_of(session)
    view: View = game.view(None)
    if view.offer:
        raise RefusedError("This fight is already won. Pick a reward on the board.")
    if shortcuts.in_danger(view.field):
        raise RefusedError("A hero is in danger, so the bot will not take over. Choose a move on the board.")
    if not shortcuts.as_good_as_won(view.field):
        raise RefusedError("This fight is not won yet. Choose a move on the board.")
    for seat, _ in chain([(hero, view)], _own_turns(session, person)):
        turn = game.number
        while game.number == turn:  # A change of weapon does not end the turn.
            play.move(session, person, turn, [shortcuts.finishing_move(game.view(None), seat)])


async def repeat(house: House, click: Click) -> None:
    """Have the member's heroes do their last actions again, until each has had a turn or there is a decision."""
    async with house.change(house.clicked(click), click.reply) as session:
        repeat_round(session, click.reply.person, click.control.number, int(click.value))


async def finish(house: House, click: Click) -> None:
    """Have the bot play the member's heroes to the end of a fight that is as good as won."""
    async with house.change(house.clicked(click), click.reply) as session:
        finish_fight(session, click.reply.person, click.control.number)


VERBS = {"gauntlet-repeat": repeat, "gauntlet-finish": finish}
