"""What Backstab's controls and refusals tell a member is what the rules then do to that member."""

import re
from collections import Counter
from contextlib import contextmanager
from itertools import product

import pytest

from bot.content.shipped import content_at
from bot.games.dice import Dice
from bot.games.munchkin.backstab.cards import MONSTER_DOOR, Options
from bot.games.munchkin.backstab.events import Fate, Fled, Fought, Traded, Yielded
from bot.games.munchkin.backstab.moves import answer_of
from bot.games.munchkin.backstab.piles import Piles
from bot.games.munchkin.backstab.rules import Backstab
from bot.games.munchkin.table import Pick
from bot.render.cards import Select
from bot.render.look import Scene
from bot.render.story import narrator_of
from tests.games.backstab_tables import play, put, stacked
from tests.sampling import sample

NAMES = ["Ada", "Bo", "Cy", "Di", "Ed", "Flo"]
FACES = range(1, 7)


class Loaded(Dice):
    """Always rolls one face."""

    def __init__(self, face):
        super().__init__("loaded", "play")
        self.face = face

    def d6(self, count):
        return [self.face] * count


def panels(game, seat):
    """Give the board, and a seat's own card."""
    narrator, legal = narrator_of(game, NAMES[: len(game.picks)]), game.legal(seat)
    scene = Scene(game.view(None), game.prompt(), legal, [""] * len(game.picks), {})
    return narrator.board(scene), narrator.private(game.view(seat), seat, legal)


def promises(panel):
    """Give all the words on each move's control."""
    words = {}
    for row in panel.rows:
        if isinstance(row, Select):
            heading = row.placeholder if "Help" in row.placeholder else ""
            words |= {one.value: f"{heading} {one.label} {one.description}" for one in row.choices}
        else:
            words |= {one.action.removeprefix("move:"): one.label for one in row}
    if "accept" in words:
        words["accept"] += re.search(r" roll now at \d+%", panel.text)[0]
    return words


@contextmanager
def trial(game, face=1):
    saved, dice = game.save(), game.dice
    game.dice = Loaded(face)
    yield
    game.dice = dice
    game.restore(saved)


def outcome(game, seat, move, face=1, plan=None):
    """Try a move with everyone else passing and no trick hidden, and give the event that settles it and any falls."""
    with trial(game, face):
        state = game.state
        for rival, answer in state.answers.items():
            if state.table.phase == "rivals":
                state.answers[rival] = "pass"
            elif answer_of(answer).trick:
                state.answers[rival] = "help" if rival in state.table.helpers else "heckle"
        game.play(seat, move)
        if state.table.phase == "counter":
            game.play(state.table.waiting[0], "accept")
        while state.table.waiting and not any(isinstance(one, Fought | Fled | Traded) for one in game.events):
            game.play(state.table.waiting[0], "pass")
        if plan:
            game.play(state.table.hero, plan)
        events = game.drain()
    settled = next(one for one in events if isinstance(one, Fought | Fled | Traded))
    return settled, {one.change.seat: one.kind for one in events if isinstance(one, Fate) and one.kind != "rose"}


def gain(event, seat, figure):
    """Give the change in a seat's figure."""
    return sum(getattr(one.after, figure) - getattr(one.before, figure) for one in event.changes if one.seat == seat)


def spare(game, event, seat):
    sold = [one.sold for one in event.changes if one.seat == seat and one.sold]
    return sum(game.content.gear[piece].floor * game.content.loot.spare_coins for piece in sold)


def deeds_of_help(game, seat, move):
    """Yield each pattern that a control may have, with what the rules make of it."""
    alone, _ = outcome(game, seat, move, 1, "fight")
    for face in (1, 6):
        fight, fates = outcome(game, seat, move, face, f"team:{seat}")
        yield r"Help \+(\d+)", fight.attack - face - (alone.attack - 1)
        if fight.attack > fight.against:
            yield r"pays (\d+) coin", gain(fight, seat, "coins")
        else:
            fate = {"fell": "makes you a ghost", "caught": "uses up your potion"}.get(fates.get(seat))
            yield r"A loss (costs.*HP|makes.*ghost|uses.*potion)", fate or f"costs you {-gain(fight, seat, 'hp')} HP"


def deeds_of_heckle(game, seat, move):
    for face in (1, 6):
        fight, _ = outcome(game, seat, move, face, "fight")
        yield r"bet (\d+)" if fight.attack > fight.against else r"(\d+)", abs(gain(fight, seat, "coins"))


def deeds_of_fight(game, seat, move):
    fights = [outcome(game, seat, move, face)[0] for face in FACES]
    wins, best = [fight.attack > fight.against for fight in fights], fights[-1]
    throws = [wins[(min if best.luck < 0 else max)(throw) - 1] for throw in product(FACES, repeat=len(best.rolls))]
    yield r"(\d+)%", 100 if all(throws) else min(max(round(100 * sum(throws) / len(throws)), any(throws) + 0), 99)
    if best.tricks(game.content, "reroll"):
        yield r"roll (\w+) di", len(best.rolls) if len(best.rolls) > 1 else "one"
    if wins[-1]:
        bets = -sum(gain(best, heckler, "coins") for heckler in best.hecklers)
        yield r"leaves you (\d+) level", gain(best, seat, "level")
        yield r"leaves you .*?(\d+) coin", gain(best, seat, "coins") - bets - spare(game, best, seat)


def deeds_of_flight(game, seat, move):
    flights = [outcome(game, seat, move, face)[0] for face in FACES]
    yield r"(\d+)% safe", round(100 * sum(not gain(one, seat, "hp") for one in flights) / 6)
    yield r"lose (\d+) HP", -gain(flights[-1], seat, "hp")
    yield r"gain (\d+) level", gain(flights[-1], seat, "level")


def deeds_of_purchase(game, seat, move):
    trade, _ = outcome(game, seat, move)
    yield r"💰(\d+)", spare(game, trade, seat) - gain(trade, seat, "coins")
    yield r"\+(\d+) force", gain(trade, seat, "force")
    yield r"\+(\d+) trick", sum(one.tricks for one in trade.changes if one.seat == seat)


def deeds_of_acceptance(game, seat, move):
    fight, _ = outcome(game, seat, move, 6)
    if fight.attack > fight.against:
        yield r"for (\d+) coin", gain(fight, seat, "coins")
    with trial(game):
        game.state.counter_trick = ""  # The bidder is not told of it.
        yield next(deeds_of_fight(game, seat, move))


def deeds_of_door(game, seat, move):
    if move != "door:open":
        return
    with trial(game):
        game.play(seat, move)
        if any(isinstance(one, Yielded) for one in game.drain()):
            yield r"(\d+)%", 100
            return
        while game.state.table.waiting:
            game.play(game.state.table.waiting[0], "pass")
        game.drain()
        yield next(deeds_of_fight(game, seat, "fight"))


DEEDS = {
    "door": deeds_of_door,
    "counter": deeds_of_fight,
    "accept": deeds_of_acceptance,
    "help": deeds_of_help,
    "heckle": deeds_of_heckle,
    "fight": deeds_of_fight,
    "team": deeds_of_fight,
    "flee": deeds_of_flight,
    "buy": deeds_of_purchase,
}


def check(game, seat, checked):
    shown = [promises(panel) for panel in panels(game, seat)]
    for move in game.legal(seat):
        verb = re.split("[:-]", move)[0]
        for pattern, done in list(DEEDS[verb](game, seat, move)) if verb in DEEDS else ():
            for words in (one.get(move, "") for one in shown):
                if promise := re.search(pattern, words):
                    assert promise[1] == str(done), (game.seed, game.number, seat, words)
                    checked[verb] += 1


@pytest.mark.sampling
@pytest.mark.parametrize("version", [1, 2, 3])
def test_every_figure_on_a_control_is_what_the_rules_then_do(version):
    content, checked = content_at(Backstab, version), Counter()
    for seats, nth in product(sample((2, 4), range(2, 7)), range(sample(1, 2))):
        dice = Dice(seed := f"promises {seats} {nth}", "players")
        game = Backstab(seed, content, Options(), [Pick(dice.pick(sorted(content.classes))) for _ in range(seats)])
        while prompt := game.prompt():
            seat = dice.pick(prompt.seats)
            game.drain()
            if game.state.table.phase == "counter" or not dice.below(3):
                check(game, seat, checked)
            game.play(seat, game.bot_move(seat) if dice.below(2) else dice.pick(game.legal(seat)))
    assert set(checked) == set(DEEDS) - (set() if content.doors else {"door", "counter", "accept"})


@pytest.fixture
def swan(monkeypatch):
    """Give a maker of tables at which seat 0 is about to draw a Cross Swan: force 12, 8 coins and 50 damage."""
    monkeypatch.setattr(Piles, "monster_with_gear", lambda piles: ("Cross Swan", piles.gear()))
    return lambda *classes, **more: stacked(content_at(Backstab, 2), MONSTER_DOOR, classes=classes, **more)


def test_a_rogue_is_told_her_own_coins_and_the_board_gives_none_that_differ(swan):
    game = play(swan("Rogue", "Rogue", "Wizard"))
    board, rogues = panels(game, 1)
    assert "pays 16 coins" in promises(rogues)["help"]
    assert "pays 8 coins" in promises(panels(game, 2)[1])["help"]
    assert "pays the coins" in promises(board)["help"]
    assert "16 coins (Rogue)" in board.text


def test_a_helpers_gear_and_health_count_on_their_own_card(swan):
    game = swan("Wizard", "Wizard", "Wizard")
    put(game, 1, weapon="Solo Trumpet", hat="Frying-Pan Helm")
    put(game, 2, hp=50)
    board, trumpeters = panels(play(game), 1)
    assert re.search(r"Help \+3.*costs you 35 HP", promises(trumpeters)["help"])
    assert "with yours **5+**" in trumpeters.text
    assert "A loss makes you a ghost." in panels(game, 2)[1].text
    assert re.fullmatch(r"\D+ may make you a ghost\.", promises(board)["help:free"])
    assert "**needs help**." in board.text


def test_another_die_under_hiccups_promises_only_to_cancel_them(swan):
    game = swan("Wizard", "Wizard", hands=[["Second Opinion"]])
    put(game, 0, curse="Royal Hiccups")
    _, hand = panels(play(game, "pass"), 0)
    assert promises(hand)["fight:Second Opinion"].endswith("cancel a die of bad luck: roll one die")


def test_a_numb_piece_adds_nothing_to_its_set(swan):
    game = swan("Wizard", "Wizard")
    put(game, 0, hat="Bucket of State", weapon="Wet Haddock", boots="Anchor Anklets", curse="Mitten Hands")
    assert "2 pieces: +1 force" in panels(game, 0)[1].text


def test_a_weapon_bought_under_mitten_hands_promises_no_force_yet(swan):
    game = swan("Wizard", "Wizard")
    put(game, 0, curse="Mitten Hands", coins=20)
    table = game.state.table
    table.phase, table.gear, table.waiting = "merchant", "Stale Baguette", [0]
    assert "1 more force, once your curse is lifted." in panels(game, 0)[1].text


def test_a_seat_that_is_not_asked_is_given_its_one_reason(swan):
    game = play(swan(*["Wizard"] * 5), "pass")
    reasons = {0: "your own fight", 1: "already chosen", 2: "neighbours"}
    assert [seat for seat, reason in reasons.items() if reason not in game.exclusion(seat)] == []
    game.play(4, "pass")
    assert "window has closed" in game.exclusion(4)


def test_the_merchant_says_why_he_passes_a_seat_by():
    game = stacked(content_at(Backstab, 1), "Merchant")
    put(game, 1, coins=0)
    assert "too few coins" in play(game).exclusion(1)
    assert "✅" not in panels(game, 0)[0].text
