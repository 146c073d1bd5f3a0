"""The shipped `duel`, written out again for each peer. Run as a script, it prints one peer's answer.

The wrestler has CMAB +7, CMD 18 and 2d6+3. The boxer has CMAB +6, CMD 18 and 1d8+2. Both have Defense 15.
"""

import sys
from functools import cache

HP = 50


def icepool_chance(rounds: int = 12) -> float:  # noqa: C901
    """That the boxer is down within so many rounds. A state is both hit points and whether the hold is on."""
    from icepool import Die, d, d20

    def passes(bonus: int, against: int) -> Die:
        return d20.map(lambda face: face == 20 or (face > 1 and face + bonus >= against))

    def blow(face: int) -> Die | int:
        return 2 * d(8) + 2 if face == 20 else d(8) + 2 if face + 6 >= 15 else 0

    punch, squeeze, grab, escape = d20.map(blow), 2 @ d(6) + 3, passes(7, 18), passes(6, 18)

    @cache
    def wrestler_moves(held: bool) -> Die:
        """Damage to the wrestler, damage to the boxer, and whether the hold is on."""
        if not held:
            return grab.map(lambda won: (0, 0, True) if won else punch.map(lambda hurt: (hurt, 0, False)))

        def maintain(face: int) -> Die:
            if face + 12 < 18:  # the boxer is free and strikes back, and the wrestler grabs again
                return punch.map(lambda hurt: grab.map(lambda won: (hurt, 0, won)))
            return squeeze.map(lambda total: (0, total if face + 12 >= 28 else total // 2, True))

        return d20.map(maintain)

    @cache
    def boxer_moves(held: bool) -> Die:
        return escape.map(lambda free: (0, 0, not free)) if held else punch.map(lambda hurt: (hurt, 0, False))

    def turn(moves):
        def step(wrestler: int, boxer: int, held: bool) -> Die | tuple[int, int, bool]:
            if not wrestler or not boxer:
                return wrestler, boxer, False
            return moves(held).map(lambda a, b, on: (max(wrestler - a, 0), max(boxer - b, 0), on), star=True)

        return cache(step)

    turns, state = (turn(wrestler_moves), turn(boxer_moves)), Die([(HP, HP, False)])
    for _ in range(rounds):
        for step in turns:
            state = state.map(step, star=True)
    return float(state.marginals[1].probability(0))


def d20_wins(fights: int) -> float:
    """The share of fights that the wrestler wins."""
    from d20 import roll

    def punch() -> int:
        face = roll("1d20").total
        return roll("2*1d8+2").total if face == 20 else roll("1d8+2").total if face + 6 >= 15 else 0

    def fight() -> bool:
        wrestler, boxer, held = HP, HP, False
        while True:
            if held and (total := roll("1d20+12").total) >= 18:
                boxer -= roll("2d6+3").total // (1 if total >= 28 else 2)
            elif held:
                wrestler -= punch()
                held = roll("1d20+7").total >= 18
            elif not (held := roll("1d20+7").total >= 18):
                wrestler -= punch()
            if wrestler > 0 and boxer > 0:
                if held:
                    held = roll("1d20+6").total < 18
                else:
                    wrestler -= punch()
            if wrestler <= 0 or boxer <= 0:
                return boxer <= 0

    return sum(fight() for _ in range(fights)) / fights


if __name__ == "__main__":
    print(icepool_chance() if sys.argv[1] == "icepool" else d20_wins(int(sys.argv[2])))
