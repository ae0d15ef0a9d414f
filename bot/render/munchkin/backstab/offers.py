"""The hero's controls for offers of help: taking one, or naming a lower price, with what is known of each bidder."""

from collections.abc import Mapping, Sequence

from bot.games.munchkin.backstab import fight
from bot.games.munchkin.backstab.events import Fought
from bot.games.munchkin.backstab.moves import counter_prices
from bot.games.munchkin.backstab.state import Price, View
from bot.language import later, tr, trn
from bot.render.cards import GREEN, Button, Choice, Row, Select
from bot.render.look import Cast
from bot.render.munchkin.backstab.trust import ServerTrust, trust_in
from bot.render.text import applicable, clip, listed, per_cent, plain, short_names

FOR_PRICE: dict[Price, str] = {
    "free": later("for free"),
    "coins": later("for the coins"),
    "gear": later("for the gear"),
    "level": later("for a level"),
}
_MOST_BUTTONS = 2
_LINES_FOR_SEATS_AND_OFFERS = 7
_HELPER_WIDTH = 100


def to_win(view: View, helper: int | None = None, trick: str = "") -> str:
    return per_cent(fight.odds(view, helper, trick).chance)


def record_of(cast: Cast, fights: Sequence[Fought], seat: int) -> str:
    """Say how often a seat has helped and betrayed in this game, and its member in the server's earlier games."""
    game = trust_in(cast.content, fights, seat)
    if server := cast.attached[ServerTrust].get(seat):
        return tr(
            "Helped {helped}, betrayed {betrayed} (server: {helped2} and {betrayed2}).",
            helped=game.helped,
            betrayed=game.betrayed,
            helped2=server.helped,
            betrayed2=server.betrayed,
        )
    return tr("Helped {helped}, betrayed {betrayed}.", helped=game.helped, betrayed=game.betrayed)


def offers_are_buttons(view: View) -> bool:
    """Return whether a phone has a line for each offer's button, and in version 3 for its record and a counter."""
    table = view.table
    lines = 2 * len(table.helpers) + 1 if view.content.doors else len(table.helpers)
    return len(table.helpers) <= _MOST_BUTTONS and lines <= _LINES_FOR_SEATS_AND_OFFERS - len(table.players)


def offer_rows(cast: Cast, view: View, records: Mapping[int, str], *, compact: bool = False) -> list[Row]:
    """Return the offers and a menu of counter-offers. They share one menu if `compact`, or at the fullest table."""
    helpers = view.table.helpers
    if not helpers:
        return []
    takes = [_choice(cast, view, records, seat) for seat in helpers]
    counters = [_choice(cast, view, records, seat, price) for seat in helpers for price in counter_prices(view, seat)]
    best = to_win(view, max(helpers, key=lambda seat: fight.odds(view, seat).chance))
    if counters and (compact or _LINES_FOR_SEATS_AND_OFFERS - len(view.table.players) < 2):
        return [Select("move", tr("🤝 Take or counter an offer · {best}", best=best), [*takes, *counters])]
    haggling: list[Row] = [Select("move:counter", tr("⚖️ Counter-offer, once a fight"), counters)] if counters else []
    if not offers_are_buttons(view):
        prompt = (
            trn(
                "Take one of {count} offer · up to {best}",
                "Take one of {count} offers · up to {best}",
                len(helpers),
                best=best,
            )
            if helpers[1:]
            else tr("Take the offer · {best}", best=best)
        )
        return [Select("move", f"🤝 {prompt}", takes), *haggling]
    names = [clip(plain(name), 40) for name in short_names(cast.names, _HELPER_WIDTH)]
    return [[Button(f"move:team:{seat}", _terms(view, seat, names[seat]), GREEN, "🤝") for seat in helpers], *haggling]


def _choice(cast: Cast, view: View, records: Mapping[int, str], helper: int, counter: Price | None = None) -> Choice:
    name, kept = clip(cast.names[helper], 60), _kept(view, counter or view.table.price(helper))
    about = clip(f"{records.get(helper, '')} {kept}".strip(), 100)
    if counter:
        return Choice(
            f"counter:{helper}:{counter}", tr("Counter: {terms}", terms=_terms(view, helper, name, counter)), about, "⚖️"
        )
    return Choice(f"team:{helper}", _terms(view, helper, name), about, "🤝")


def _terms(view: View, helper: int, name: str, price: Price | None = None) -> str:
    return f"{name} {tr(FOR_PRICE[price or view.table.price(helper)])} · {to_win(view, helper)}"


def _kept(view: View, price: Price) -> str:
    share = fight.hero_share(view, price)
    kept = applicable(
        (share.levels, trn("{count} level", "{count} levels", share.levels)),
        (share.coins, trn("{count} coin", "{count} coins", share.coins)),
        (share.gear, tr("the gear")),
    )
    return tr("A win leaves you {items}.", items=listed(kept)) if kept else tr("A win leaves you nothing.")
