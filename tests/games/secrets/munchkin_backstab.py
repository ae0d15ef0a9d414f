"""Nobody knows the order of the deck or a pile, and only its own seat knows a hand or an answer."""


def scramble(game, viewer, chance):
    state = game.state
    chance.shuffle(state.deck)
    for pile in state.piles.values():
        chance.shuffle(pile)
    state.dealt += 1
    state.pile_shuffles += 1
    for seat in set(range(len(state.hands))) - {viewer}:
        state.hands[seat] = chance.sample(list(game.content.tricks), chance.randint(0, 3))
        if seat == state.table.hero and state.table.phase == "counter":
            state.counter_trick = chance.choice(["", "Pocket Sand"])
            state.hands[seat] += filter(None, [state.counter_trick])
        if seat in state.answers:
            state.answers[seat] = chance.choice(
                ["pass", "help", "help:level", "lay:False Friend:free", "heckle", "lay:Cutpurse"]
            )
            if state.answers[seat].startswith("lay:"):  # A roll-out goes on to spend it from the hand.
                state.hands[seat].append(state.answers[seat].split(":")[1])
