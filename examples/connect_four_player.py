"""A Connect Four player for a tournament: it wins if it can, else blocks, else plays near the centre.

    glassbox tournament connect-four random careful --program "mine=python3 examples/connect_four_player.py"

Each line of input is the columns played so far, such as 4453, or - for none. The answer is a column,
from 1 at the left. Write anything else to standard error.
"""

import sys

WIDTH, HEIGHT = 7, 6


def wins(columns, column, side):
    """Whether a disc of `side` in this column makes four in a row."""
    row = len(columns[column])

    def run(across, up):
        x, y, length = column + across, row + up, 0
        while 0 <= x < WIDTH and 0 <= y < len(columns[x]) and columns[x][y] == side:
            x, y, length = x + across, y + up, length + 1
        return length

    return any(run(a, u) + run(-a, -u) >= 3 for a, u in [(1, 0), (0, 1), (1, 1), (1, -1)])


def choose(moves):
    columns = [[] for _ in range(WIDTH)]
    for number, move in enumerate(moves):
        columns[int(move) - 1].append(number % 2)
    me = len(moves) % 2
    choices = [column for column in range(WIDTH) if len(columns[column]) < HEIGHT]
    choices.sort(key=lambda column: abs(column - WIDTH // 2))
    urgent = [column for side in (me, 1 - me) for column in choices if wins(columns, column, side)]
    return (urgent + choices)[0] + 1


for line in sys.stdin:
    print(choose(line.strip().strip("-")), flush=True)
