"""Crowns, the roll of champions and a cup's season points."""

from collections.abc import Sequence

from cogs.league import boards
from cogs.league.scoring.allowances import COMPETITIONS, CUPS
from cogs.league.scoring.history import crown_of
from cogs.league.scoring.ledger import Ledger
from cogs.league.scoring.report import Memory
from cogs.league.scoring.summary import Player
from cogs.league.store import results as sql


def give_competition_titles(ledger: Ledger) -> None:
    game = ledger.game
    counted = _use_allowances(ledger, ledger.finishers, CUPS if game.scoring else COMPETITIONS)
    if winner := next((one for one in counted if one.won), None):
        _enter_champion(ledger, winner)
    if game.scoring:
        _pass_cup(ledger, winner)
    for player in counted:
        ledger.statements.append(ledger.book(player.user_id).enrol(player.name, player.username))
        ledger.add(player.user_id, boards.COMPETITIONS, int(player.won), int(player.won))
        _score_season(ledger, player)


def give_cup_titles(ledger: Ledger) -> None:
    """Give the title and the season's points of a cup that is a show."""
    if len(ledger.game.field) < 2:
        ledger.report.withheld.append("no_company")
        return
    counted = _use_allowances(ledger, ledger.finishers, CUPS)
    winner = next((one for one in counted if one.won), None)
    if winner or (counted and not ledger.winner):
        _enter_champion(ledger, winner)
    _pass_cup(ledger, winner)
    for player in counted:
        _score_season(ledger, player)


def give_titles(ledger: Ledger) -> None:
    """Give the crown, and a show's place on the roll, for a win that earns a point."""
    game, winner = ledger.game, ledger.winner
    if not game.standard or game.mode.cooperative:
        return
    if not any(map(ledger.has_opponent, [winner] if winner else game.players)):
        if winner and game.mode.pageant:
            ledger.report.withheld.append("allowance" if len(game.field) > 1 else "no_company")
        return
    if game.mode.pageant:
        _enter_champion(ledger, winner)
    if winner:
        _crown(ledger, winner)


def _use_allowances(ledger: Ledger, players: Sequence[Player], kind: str) -> list[Player]:
    """Return those of these players who have some of an allowance left today, and use it."""
    counted = [one for one in players if (one.user_id, kind) not in ledger.history.exhausted]
    ledger.statements += [ledger.book(one.user_id).use_allowance(kind, ledger.game.day) for one in counted]
    if ledger.winner and ledger.winner not in counted:
        ledger.report.withheld.append("allowance")
    return counted


def _score_season(ledger: Ledger, player: Player) -> None:
    if scoring := ledger.game.scoring:
        earned = scoring.points[min(player.place, len(scoring.points)) - 1]
        ledger.add(player.user_id, scoring.board, earned, int(player.won))
        ledger.report.season.append((player.seat, earned))
        if player.won:
            ledger.feats[player.user_id].add(scoring.feat)


def end_quitters_reign(ledger: Ledger, players: Sequence[Player]) -> None:
    """End the reign of a champion among these who walked out on another member."""
    reign, quitters = ledger.history.reign, [one.user_id for one in players if one.quit is not None]
    if reign and reign.user_id in quitters and len(ledger.game.field) > 1:
        ledger.statements.append(sql.end_reign(ledger.game.guild_id, crown_of(ledger.game)))


def _enter_champion(ledger: Ledger, winner: Player | None) -> None:
    """Put the winner on the roll of champions or, with none, the generated fighter who won."""
    game = ledger.game
    entry = int(game.scoring is not None), game.victor, len(game.field), game.cup_name
    if winner:
        ledger.statements.append(ledger.book(winner.user_id).champion(winner.alias, *entry))
    else:
        ledger.statements.append(sql.outsider(game.guild_id, game.session_id, game.at, game.outsider, *entry))


def _pass_cup(ledger: Ledger, winner: Player | None) -> None:
    if winner:
        _crown(ledger, winner)
    else:
        ledger.statements.append(sql.end_reign(ledger.game.guild_id, crown_of(ledger.game)))


def _crown(ledger: Ledger, winner: Player) -> None:
    game, reign = ledger.game, ledger.history.reign
    holder = next((one for one in ledger.finishers if reign and one.user_id == reign.user_id), None)
    wins = reign.wins + 1 if reign and holder is winner else 1
    ledger.statements.append(ledger.book(winner.user_id).reign(crown_of(game), wins))
    if wins > 1:
        ledger.memories.append(Memory("crown_kept", (winner.seat,), (wins,)))
    elif holder:
        ledger.memories.append(Memory("crown_taken", (winner.seat, holder.seat)))
        ledger.feats[winner.user_id].add("usurper")
    else:
        ledger.memories.append(Memory("crown_claimed", (winner.seat,)))
