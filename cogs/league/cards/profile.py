"""A member's profile, and their achievements."""

from bot.games.game import Mode
from bot.language import number, tr, translated, trc, trn
from bot.render.cards import Button, Card, Drawing, Picture
from bot.render.text import escape, fields_of, listed, ordinal
from bot.sessions.competition import CUP
from cogs.league import boards
from cogs.league.cards.leaderboard import name_of, record_text
from cogs.league.cards.postscript import signed
from cogs.league.cards.sheet import Recent, Record, Sheet
from cogs.league.events import ListingProfile
from cogs.league.scoring.achievements import achievements
from cogs.league.scoring.ratings import START
from cogs.league.store.standings import DRAWS, Profile, Result, Totals

_TITLES_LISTED = 4


def _modes() -> dict[str, Mode]:
    return {boards.record_board(mode): mode for mode in boards.played_modes()}


def _record_text(profile: Profile, board: str, played: str) -> str:
    won, drawn = profile.totals.get(board, Totals()).won, profile.totals.get(board + DRAWS, Totals()).played
    return record_text(won, drawn, played)


def _overall(profile: Profile, whole: Totals) -> str:
    won = number(whole.won)
    if drawn := profile.totals.get(boards.OVERVIEW + DRAWS, Totals()).played:
        return trn(
            "Won {won} and drew {drawn} of {count} game",
            "Won {won} and drew {drawn} of {count} games",
            whole.played,
            won=won,
            drawn=number(drawn),
        )
    return trn("Won {won} of {count} game", "Won {won} of {count} games", whole.played, won=won)


def _lately(result: Result) -> str:
    """Name a recent game with its result, as an item of a running list."""
    mode = _modes()[result.board]
    lost = trc("result", "lost") if mode.cooperative or result.place == 1 else ordinal(result.place)
    verdicts = {"won": trc("result", "won"), "drawn": trc("result", "draw"), "forfeited": trc("result", "forfeit")}
    return f"{name_of(mode)} ({verdicts.get(result.verdict, lost)})"


def _titles(profile: Profile) -> list[str]:
    """List a member's crowns and the competitions that they have won, and then their achievements from the newest."""
    crowns = [tr("Holder of the Cup")] if CUP in profile.crowns else []
    if won := profile.totals.get(boards.COMPETITIONS, Totals()).won:
        crowns.append(trn("Winner of {count} competition", "Winner of {count} competitions", won))
    crowns += [tr("{game} Champion", game=name_of(_modes()[board])) for board in profile.crowns if board in _modes()]
    return crowns + [translated(achievements()[feat].name) for feat in profile.feats if feat in achievements()]


def _records(profile: Profile) -> list[Record]:
    records = []
    for board, mode in _modes().items():
        totals = profile.totals.get(board, Totals())
        if mode.scored and not totals.played:  # A run that was stopped has a score, though it is no finished game.
            totals = profile.totals.get(boards.ranking_board(mode), totals)
        rated = profile.totals.get(boards.ranking_board(mode)) if mode.rated else None
        records.append(Record(name_of(mode), totals.won, totals.played, START + rated.score if rated else None))
    return records


def _recent(result: Result) -> Recent:
    mode = _modes()[result.board]
    lost = tr("Lost") if mode.cooperative or result.place == 1 else ordinal(result.place)
    verdict = {"won": tr("Won"), "drawn": trc("result", "Draw"), "forfeited": trc("result", "Forfeit")}.get(
        result.verdict, lost
    )
    change = "" if result.rating_change is None else signed(result.rating_change)
    return Recent(name_of(mode), verdict, change, result.verdict == "won")


def profile_card(name: str, username: str, profile: Profile, extra: ListingProfile) -> Card:
    """Show a member's record, with what other features add."""
    whole, calls, cups = (profile.totals.get(one, Totals()) for one in (boards.OVERVIEW, boards.PREDICTIONS, CUP))
    titles = [*dict.fromkeys(extra.titles + _titles(profile))]
    records = _records(profile)
    recent = [_recent(one) for one in profile.recent if one.board in _modes()]
    earned = tr(
        "{earned} of {total}", earned=sum(feat in achievements() for feat in profile.feats), total=len(achievements())
    )
    overall = _overall(profile, whole)
    headline = overall if whole.played else tr("No finished games yet")
    if profile.streak > 1:
        headline = tr("{headline} · {streak} in a row", headline=headline, streak=number(profile.streak))
    facts = []
    for board, one in zip(_modes(), records, strict=True):
        if one.played or one.rating is not None:
            record = _record_text(profile, board, number(one.played))
            facts.append(
                (
                    one.game,
                    record if one.rating is None else tr("{record}, rated {rating}", record=record, rating=one.rating),
                )
            )
    facts += extra.facts
    if calls.played:
        facts.append(
            (
                tr("Predictions"),
                tr(
                    "{points}, {won} of {played} right",
                    points=trn("{count} pt", "{count} pts", calls.score),
                    won=number(calls.won),
                    played=number(calls.played),
                ),
            )
        )
    if entered := profile.totals.get(boards.COMPETITIONS):
        facts.append(
            (tr("Competitions"), tr("won {won} of {played}", won=number(entered.won), played=number(entered.played)))
        )
    if cups.played:
        facts.append(
            (
                tr("Cups"),
                tr(
                    "{points}, won {won} of {played}",
                    points=trn("{count} pt", "{count} pts", cups.score),
                    won=number(cups.won),
                    played=number(cups.played),
                ),
            )
        )
    facts += extra.honours
    if titles:
        more = len(titles) - _TITLES_LISTED
        facts.append(
            (tr("Titles"), listed([*titles[:_TITLES_LISTED], tr("{more} more", more=more)] if more > 0 else titles))
        )
    if recent:
        facts.append((tr("Lately"), ", ".join(_lately(one) for one in profile.recent if one.board in _modes())))
    points = [
        (label, trn("{count} pt", "{count} pts", one.score))
        for label, one in ((tr("Predictions"), calls), (tr("Cups"), cups))
        if one.played
    ]
    tallies = (*points, (tr("Achievements"), earned))
    played = tuple(one for one in records if one.played or one.rating is not None)
    sheet = Sheet(name, username, headline, tuple(titles), played, tallies, tuple(recent), arms=extra.arms)
    alt = " ".join(
        [
            tr("The profile card and coat of arms of {name}. {headline}.", name=name, headline=headline),
            *(f"{a}: {b}." for a, b in facts),
        ]
    )
    lines = [f"**{label}** · {fact}" for label, fact in facts]
    if not whole.played:
        lines.insert(0, tr("Start one with `/play`."))
    return Card(
        f"🛡️ {escape(name)}",
        "\n".join([f"{headline}.", *lines]),
        rows=[
            [
                Button(f"achievements:{extra.user_id}", tr("Achievements: {earned}", earned=earned), emoji="🏅"),
                *extra.buttons,
            ]
        ],
        pictures=[Picture("profile.png", alt, Drawing("cogs.league.cards.profile_picture", "draw_profile", (sheet,)))],
    )


def achievements_card(profile: Profile) -> Card:
    listing = achievements().items()
    earned = [
        f"{one.emoji} **{translated(one.name)}** · {translated(one.how)}"
        for feat, one in listing
        if feat in profile.feats
    ]
    ahead = [
        f"🔒 **{translated(one.name)}** · {translated(one.how)}" for feat, one in listing if feat not in profile.feats
    ]
    sections = {tr("Earned"): earned, tr("Still to earn"): ahead}
    return Card(
        tr("🏅 Achievements: {count} of {total}", count=len(earned), total=len(listing)),
        tr(
            "Each is earned once, by staying to the end. A game's own feats need its usual deck or a ready-made set-up."
        ),
        fields=[field for name, lines in sections.items() if lines for field in fields_of(name, lines)],
    )
