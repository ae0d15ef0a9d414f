"""A competition's rules and lobby, worded from its options."""

from bot.language import later, tr, trn
from bot.render.cards import Card
from bot.render.look import Lobby, Panel
from bot.render.text import applicable, duration, escape, listed
from cogs.competition.cards.words import COLOUR, format_of
from cogs.competition.rules.schedule import planned_rounds
from cogs.competition.rules.setup import FEWEST_ENTRANTS, Content, Options

OVER_DAYS = later(
    "Play starts when both are **Ready** at once, and Ready lasts ten minutes. At the deadline, "
    "an unplayed game goes to whoever pressed it in more separate hours."
)


def rules(content: Content, options: Options) -> Card:
    paragraphs = applicable(
        (True, _format(content, options)),
        (
            options.best_of > 1,
            trn("A match is the best of {count} game.", "A match is the best of {count} games.", options.best_of),
        ),
        (
            True,
            (
                tr(
                    "**Your game** opens in a thread, and starts when all have pressed **Ready**. Miss it, and "
                    "you lose by walkover, which is not rated. Games that are played are rated as usual."
                )
            ),
        ),
        (
            options.round_time,
            (
                tr(
                    "**A round lasts up to {duration}.** {how_play_starts} That decides the match. A tie goes to "
                    "whoever has won more of its games, and then to whoever was Ready first.",
                    duration=duration(options.round_time or 0),
                    how_play_starts=tr(OVER_DAYS),
                )
            ),
        ),
        (not options.in_pairs, tr("Bots fill a table that is short. They cannot score or go through.")),
        (
            not options.knockout,
            (
                tr("You may **Join** until the last round is paired, and **Withdraw** at any time.")
                + " "
                + trn(
                    "Miss {count} round and you are dropped.",
                    "Miss {count} rounds and you are dropped.",
                    content.absences,
                )
            ),
        ),
        (True, _ties(content, options)),
        (True, tr("**Rulings** are for a host or a moderator who cannot win. One who can may only concede.")),
        (
            True,
            "-# " + tr("`/help` has the rules of Showdown.")
            if options.in_pairs
            else "-# " + tr("`/help` has the rules of Backstab."),
        ),
    )
    return Card(tr("🏟️ {format} · Rules", format=format_of(options)), "\n\n".join(paragraphs), colour=COLOUR)


def _format(content: Content, options: Options) -> str:
    if options.knockout and options.in_pairs:
        return tr("**Win to go through.** The draw is seeded by rating, and the top seeds get any byes.")
    if options.knockout:
        return tr("**Win your heat** to go through. The best runners-up take any seats that are left in the final.")
    if options.in_pairs:
        return tr(
            "**Everyone plays every round,** against someone with a like score whom they have not met. A "
            "win or a bye scores 1 point, and the most points win."
        )
    scores = listed(
        tr("{list} at a table of {total}", list="-".join(map(str, row)), total=len(row)) for row in content.place_points
    )
    return tr(
        "**Everyone plays every round,** with new table-mates. Places score {scores}. The most points win.",
        scores=scores,
    )


def _ties(content: Content, options: Options) -> str:
    if options.knockout and content.version == 1:
        return tr("**Places** go by how far you got, then by wins, then by seed.")
    if options.knockout:
        return tr(
            "**Places** go by how far you got, and whoever never came is last. Ties go to who saw their "
            "last match out, games won in it, matches won by play, how far its winner went, and then the "
            "seed."
        )
    if content.version == 1:
        order = tr("**Ties** go to opponents' points, wins, the points of those you beat, and then the seed.")
        bye = tr("A bye adds your own points.")
    else:
        order = tr(
            "**Ties** go to fewer byes, fewer rounds missed, opponents' points, wins, the points of "
            "those you beat, and then the seed."
        )
        bye = tr("A bye adds none, and goes if it can to someone who is there, has played and has had no free point.")
    if options.in_pairs:
        return " ".join([order, tr("Opponents' points add up the points of all whom you were drawn against."), bye])
    return f"{order} " + tr("Opponents' points add up the average points of your table-mates in each round.")


def lobby(draft: Lobby) -> Panel:
    options: Options = draft.options
    entrants = len(draft.picks)
    enough = entrants >= FEWEST_ENTRANTS
    facts = applicable(
        (True, f"**{format_of(options)}**"),
        (
            options.rounds or enough,
            trn("{count} round", "{count} rounds", planned_rounds(options, max(entrants, FEWEST_ENTRANTS))),
        ),
        (options.best_of > 1, tr("best of {best_of}", best_of=options.best_of)),
        (options.round_time, tr("up to {duration} a round", duration=duration(options.round_time or 0))),
    )
    lines = applicable(
        (options.name, f"### {escape(options.name or '')}"),
        (True, " · ".join(facts)),
        (not enough, tr("It needs at least {fewest_entrants} entrants.", fewest_entrants=FEWEST_ENTRANTS)),
    )
    return Panel(text="\n".join(lines), unready=not enough)
