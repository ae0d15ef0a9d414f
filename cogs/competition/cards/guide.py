"""A competition's rules and lobby, worded from its options."""

from bot.render.cards import Card
from bot.render.look import Lobby, Panel
from bot.render.text import applicable, counted, duration, escape, listed
from cogs.competition.cards.words import COLOUR, format_of
from cogs.competition.rules.schedule import planned_rounds
from cogs.competition.rules.setup import FEWEST_ENTRANTS, Content, Options

OVER_DAYS = (
    "Play starts when both are **Ready** at once, and Ready lasts ten minutes. "
    "At the deadline, an unplayed game goes to whoever pressed it in more separate hours."
)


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
        (
            options.round_time,
            (
                f"**A round lasts up to {duration(options.round_time or 0)}.** {OVER_DAYS} That decides the match. "
                "A tie goes to whoever has won more of its games, and then to whoever was Ready first."
            ),
        ),
        (not options.in_pairs, "Bots fill a table that is short. They cannot score or go through."),
        (
            not options.knockout,
            (
                "You may **Join** until the last round is paired, and **Withdraw** at any time. "
                f"Miss {counted(content.absences, 'round')} and you are dropped."
            ),
        ),
        (True, _ties(content, options)),
        (True, "**Rulings** are for a host or a moderator who cannot win. One who can may only concede."),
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


def _ties(content: Content, options: Options) -> str:
    if options.knockout and content.version == 1:
        return "**Places** go by how far you got, then by wins, then by seed."
    if options.knockout:
        return (
            "**Places** go by how far you got, and whoever never came is last. Ties go to who saw their last match "
            "out, games won in it, matches won by play, how far its winner went, and then the seed."
        )
    if content.version == 1:
        order = "**Ties** go to opponents' points, wins, the points of those you beat, and then the seed."
        bye = "A bye adds your own points."
    else:
        order = (
            "**Ties** go to fewer byes, fewer rounds missed, opponents' points, wins, the points of those you beat, "
            "and then the seed."
        )
        bye = "A bye adds none, and goes if it can to someone who is there, has played and has had no free point."
    if options.in_pairs:
        return f"{order} Opponents' points add up the points of all whom you were drawn against. {bye}"
    return f"{order} Opponents' points add up the average points of your table-mates in each round."


def lobby(draft: Lobby) -> Panel:
    options: Options = draft.options
    entrants = len(draft.picks)
    enough = entrants >= FEWEST_ENTRANTS
    facts = applicable(
        (True, f"**{format_of(options)}**"),
        (options.rounds or enough, counted(planned_rounds(options, max(entrants, FEWEST_ENTRANTS)), "round")),
        (options.best_of > 1, f"best of {options.best_of}"),
        (options.round_time, f"up to {duration(options.round_time or 0)} a round"),
    )
    lines = applicable(
        (options.name, f"### {escape(options.name or '')}"),
        (True, " · ".join(facts)),
        (not enough, f"It needs at least {FEWEST_ENTRANTS} entrants."),
    )
    return Panel(text="\n".join(lines), unready=not enough)
