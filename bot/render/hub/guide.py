"""A competition's rules and lobby, worded from its options."""

from bot.games.hub.schedule import planned_rounds
from bot.games.hub.setup import FEWEST_ENTRANTS, Content, Options
from bot.render.cards import Card
from bot.render.hub.words import COLOUR, format_of
from bot.render.look import Lobby, Panel
from bot.render.text import applicable, counted, escape, listed


def rules(content: Content, options: Options) -> Card:
    paragraphs = applicable(
        (True, _format(content, options)),
        (options.best_of > 1, f"A match is the best of {options.best_of} games."),
        (
            True,
            (
                "**Your game** opens in a thread, and starts when all have pressed **Ready**. "
                "Miss it, and you lose by walkover, which is not rated. Games that are played are rated as usual."
            ),
        ),
        (not options.in_pairs, "Bots fill a table that is short. They cannot score or go through."),
        (
            not options.knockout,
            (
                "**Ties** go to your opponents' points. You may **Join** until the last round is paired, "
                f"and **Withdraw** at any time. Miss {counted(content.absences, 'round')} and you are dropped."
            ),
        ),
        (True, f"-# `/help` has the rules of {options.game.title()}."),
    )
    return Card(f"🏟️ {format_of(options)} · Rules", "\n\n".join(paragraphs), colour=COLOUR)


def _format(content: Content, options: Options) -> str:
    if options.knockout and options.in_pairs:
        return "**Win to go through.** The draw is seeded by rating, and the top seeds get any byes."
    if options.knockout:
        return "**Win your heat** to go through. The best runners-up take any seats that are left in the final."
    if options.in_pairs:
        return (
            "**Everyone plays every round,** against someone with a like score whom they have not met. "
            "A win or a bye scores 1 point, and the most points win."
        )
    scores = listed(f"{'-'.join(map(str, row))} at a table of {len(row)}" for row in content.place_points)
    return f"**Everyone plays every round,** with new table-mates. Places score {scores}. The most points win."


def lobby(draft: Lobby) -> Panel:
    options: Options = draft.options
    entrants = len(draft.picks)
    enough = entrants >= FEWEST_ENTRANTS
    facts = applicable(
        (True, f"**{format_of(options)}**"),
        (options.rounds or enough, counted(planned_rounds(options, max(entrants, FEWEST_ENTRANTS)), "round")),
        (options.best_of > 1, f"best of {options.best_of}"),
    )
    lines = applicable(
        (options.name, f"### {escape(options.name or '')}"),
        (True, " · ".join(facts)),
        (not enough, f"It needs at least {FEWEST_ENTRANTS} entrants."),
    )
    return Panel(text="\n".join(lines), unready=not enough)
