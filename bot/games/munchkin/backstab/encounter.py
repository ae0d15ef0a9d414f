"""How a meeting with a monster ends, once the rivals and the hero have all chosen."""

from bot.games.dice import Dice
from bot.games.munchkin.backstab import fight
from bot.games.munchkin.backstab.events import Fled, Fought, Played, Yielded
from bot.games.munchkin.backstab.fight import Share
from bot.games.munchkin.backstab.moves import answer_of
from bot.games.munchkin.backstab.party import Party
from bot.games.munchkin.backstab.state import View


class Encounter:
    """One hero, one monster, and the rivals' answers."""

    def __init__(self, party: Party, view: View, dice: Dice) -> None:
        self.party, self.view, self.dice, self.content = party, view, dice, party.content
        self.hero, self.card, self.monster = view.table.hero, view.table.card, fight.monster_of(view)
        # From the hero's left, so that neither the order of answering nor a seat's number decides who is paid first.
        answers = sorted(party.state.answers.items(), key=lambda one: (one[0] - self.hero) % len(party.players))
        self.hecklers = [seat for seat, answer in answers if answer == "heckle"]
        self.laid = {seat: trick for seat, answer in answers if (trick := answer_of(answer).trick)}

    def fight(self, helper: int | None, own: str) -> Fought:
        view, hero = self.view, self.hero
        played = self._spend_laid(helper) + ([self._spend(hero, own)] if own else [])
        effects = {self._effect(one) for one in played}

        def total(effect: str) -> int:
            return sum(one.amount for one in played if self._effect(one) == effect)

        friend = None if "betray" in effects else helper
        odds, jeers = fight.odds(view, friend, own), fight.jeer_force(view, len(view.table.jeerers))
        aid = 0 if friend is None else fight.aid(view, friend)
        rolls = self.dice.d6(1 + abs(odds.luck))
        attack = odds.attack + (min(rolls) if odds.luck < 0 else max(rolls)) - total("betray")
        attack += total("boost") * ("mirror" in effects)
        against = odds.against + total("boost") * ("mirror" not in effects)
        won = attack > against
        played = [self._aftermath(one, won=won) for one in played]
        if won:
            self._reward(friend)
        else:
            self._punish(friend)
        self._settle_heckles(won=won)
        self._land_curses(played)
        price = None if helper is None else view.table.prices.get(helper)
        return Fought(
            hero, self.card, helper, rolls, attack, against, played, self.hecklers, self.party.changes(),
            price, aid, jeers, odds.luck,
        )  # fmt: skip

    def flee(self, escape: str) -> Fled:
        laid, roll, least = self._spend_laid(None), None, fight.flee_roll(self.view)
        if escape:
            self.party.sneak_up(self.hero, self._spend(self.hero, escape).amount)
        elif (roll := self.dice.d6(1)[0]) < least:
            self.party.change(self.hero, hp=-fight.damage(self.view, self.hero, fleeing=True))
        self._settle_heckles(won=False)
        curses = self._land_curses(laid)
        wasted, changes = [one for one in laid if one not in curses], self.party.changes()
        modifier = self.content.flee - least
        return Fled(self.hero, self.card, roll, escape, wasted, self.hecklers, changes, curses, modifier)

    def accept_surrender(self) -> Yielded:
        self._reward(None)
        return Yielded(self.hero, self.card, self.party.changes())

    def _effect(self, one: Played) -> str:
        return self.content.tricks[one.trick].effect

    def _spend(self, seat: int, trick: str) -> Played:
        self.party.state.hands[seat].remove(trick)
        return Played(seat, trick, self.content.tricks[trick].strength(self.party.callings[seat]))

    def _spend_laid(self, helper: int | None) -> list[Played]:
        """Turn the rivals' tricks over, but for false friends who were not chosen: those stay secret."""
        return [
            self._spend(seat, trick)
            for seat, trick in self.laid.items()
            if seat == helper or self.content.tricks[trick].effect != "betray"
        ]

    def _aftermath(self, one: Played, *, won: bool) -> Played:
        match self._effect(one):
            case "rob":
                amount = self.party.pay(self.hero, one.seat, one.amount)
            case "filch":
                amount = self.party.filch(one.seat, self.hero)
            case "ride":
                amount = self.party.sneak_up(one.seat, one.amount * won)
            case _:
                return one
        return Played(one.seat, one.trick, amount)

    def _reward(self, friend: int | None) -> None:
        if friend is None:
            self._pay(self.hero, fight.hero_share(self.view))
        else:
            price = self.view.table.price(friend)
            self._pay(self.hero, fight.hero_share(self.view, price))
            self._pay(friend, fight.helper_share(self.view, friend, price))
            self.party.deal(friend)
        if fight.hero_draws_trick(self.view, helped=friend is not None):
            self.party.deal(self.hero)

    def _pay(self, seat: int, share: Share) -> None:
        self.party.change(seat, level=share.levels, coins=share.coins)
        self.party.set_curse(seat, "")
        if share.gear:
            self.party.give(seat, share.gear)

    def _punish(self, friend: int | None) -> None:
        party, loot = self.party, self.content.loot
        for seat in [self.hero] if friend is None else [self.hero, friend]:
            party.change(seat, hp=-fight.damage(self.view, seat))
        party.suffer(self.hero, self.monster.bad)
        if not loot:
            party.deal(self.hero)
        elif self.monster.boss and not self.content.doors:
            party.wound_boss(self.hero, loot.boss_wound)

    def _land_curses(self, played: list[Played]) -> list[Played]:
        curses = [one for one in played if self._effect(one) == "curse"]
        for one in curses:
            self.party.set_curse(self.hero, one.trick)
        return curses

    def _settle_heckles(self, *, won: bool) -> None:
        for seat in self.hecklers:
            if won:
                self.party.pay(seat, self.hero, self.content.heckle)
            else:
                self.party.change(seat, coins=self.content.heckle)
