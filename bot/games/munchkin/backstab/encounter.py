"""How a meeting with a monster ends, once the rivals and the hero have all chosen."""

from bot.games.dice import Dice
from bot.games.munchkin.backstab.events import Fled, Fought, Played
from bot.games.munchkin.backstab.party import Party


class Encounter:
    """One hero, one monster, and the rivals' answers."""

    def __init__(self, party: Party, dice: Dice) -> None:
        self.party, self.dice, self.content = party, dice, party.content
        self.hero, self.card = party.state.table.hero, party.state.table.card
        self.monster = self.content.monsters[self.card]
        # From the hero's left, so that neither the order of answering nor a seat's number decides who is paid first.
        answers = sorted(party.state.answers.items(), key=lambda one: (one[0] - self.hero) % len(party.players))
        self.hecklers = [seat for seat, answer in answers if answer == "heckle"]
        self.laid = {seat: answer.removeprefix("lay:") for seat, answer in answers if answer.startswith("lay:")}

    def fight(self, helper: int | None, own: str) -> Fought:
        party, hero, content = self.party, self.hero, self.content
        played = self._spend_laid(helper) + ([self._spend(hero, own)] if own else [])
        effects = {content.tricks[one.trick].effect for one in played}

        def total(effect: str) -> int:
            return sum(one.amount for one in played if content.tricks[one.trick].effect == effect)

        friend = None if "betray" in effects else helper
        rolls = self.dice.d6(2 if "reroll" in effects else 1)
        attack = party.players[hero].force + max(rolls) + total("bonus") - total("betray")
        attack += content.help * (friend is not None) + total("boost") * ("mirror" in effects)
        against = self.monster.force + total("boost") * ("mirror" not in effects)
        won = attack > against
        played = [self._aftermath(one, won=won) for one in played]
        if won:
            self._reward(friend)
        else:
            self._punish(friend)
        self._settle_heckles(won=won)
        return Fought(hero, self.card, helper, rolls, attack, against, played, self.hecklers, party.changes())

    def flee(self, escape: str) -> Fled:
        wasted, roll = self._spend_laid(None), None
        if escape:
            self.party.sneak_up(self.hero, self._spend(self.hero, escape).amount)
        elif (roll := self.dice.d6(1)[0]) < self.content.flee:
            self.party.change(self.hero, hp=-(self.monster.damage // 2))
        self._settle_heckles(won=False)
        return Fled(self.hero, self.card, roll, escape, wasted, self.hecklers, self.party.changes())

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
        match self.content.tricks[one.trick].effect:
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
        looter = self.hero if friend is None else friend
        self.party.change(self.hero, level=self.monster.levels)
        self.party.change(looter, coins=self.monster.loot * self.party.callings[looter].coins)
        if friend is not None:
            self.party.deal(friend)

    def _punish(self, friend: int | None) -> None:
        self.party.change(self.hero, hp=-self.monster.damage)
        self.party.deal(self.hero)
        if friend is not None:
            self.party.change(friend, hp=-self.monster.damage)

    def _settle_heckles(self, *, won: bool) -> None:
        for seat in self.hecklers:
            if won:
                self.party.pay(seat, self.hero, self.content.heckle)
            else:
                self.party.change(seat, coins=self.content.heckle)
