"""Plays where the most rows of five can still be made, or spoilt. Run: python player.py [TOURNAMENT]"""

import sys

from tablehand import GOMOKU_MOVE, GomokuMoveAnswer, GomokuMoveRequest, Lab


def choose(game: GomokuMoveRequest) -> GomokuMoveAnswer:
    board = {(x, y): stone for y, row in enumerate(game.rows) for x, stone in enumerate(row)}

    def worth(point: str) -> float:
        x, y = ord(point[0]) - ord("a"), game.size - int(point[1:])
        rays = [[(x + dx * n, y + dy * n) for n in range(-4, 5)] for dx, dy in [(1, 0), (0, 1), (1, 1), (1, -1)]]
        fives = [[board.get(place) for place in ray[start : start + 5]] for ray in rays for start in range(5)]
        return sum(8.0 ** -five.count(".") for five in fives if None not in five and len(set(five)) <= 2)

    return GomokuMoveAnswer(move=max(game.legal, key=worth))


Lab().serve("fives", GOMOKU_MOVE, choose, tournament=sys.argv[1] if sys.argv[1:] else None)
