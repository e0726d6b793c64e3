"""The two players of `scripts/bench scripts`, on lists, as a pupil would write them in Python.

`players.py negamax|monte-carlo AMOUNT MOVES` prints the best of five timings in seconds, and the answer.
"""

import random
import sys
import time

WIDTH, HEIGHT = 7, 6


def columns(board):
    return [column for column in range(WIDTH) if len(board[column]) < HEIGHT]


def wins(board, column, side):
    row = len(board[column])
    for across, up in ((0, 1), (1, 0), (1, 1), (1, -1)):
        run = 1
        for way in (1, -1):
            x, y = column + way * across, row + way * up
            while 0 <= x < WIDTH and 0 <= y < len(board[x]) and board[x][y] == side:
                run += 1
                x += way * across
                y += way * up
        if run >= 4:
            return True
    return False


def after(board, column, side):
    board = board[:]
    board[column] = board[column] + [side]
    return board


def negamax(board, side, depth):
    open_columns = columns(board)
    for column in open_columns:
        if wins(board, column, side):
            return 1
    if depth == 0 or not open_columns:
        return 0
    best = -1
    for column in open_columns:
        score = -negamax(after(board, column, side), -side, depth - 1)
        if score > best:
            best = score
    return best


def playout(board, column, side):
    board, mover, open_columns = [discs[:] for discs in board], side, columns(board)
    while not wins(board, column, mover):
        board[column].append(mover)
        if len(board[column]) == HEIGHT:
            open_columns.remove(column)
            if not open_columns:
                return 0
        column, mover = random.choice(open_columns), -mover
    return mover * side


def choose(player, amount, board, side):
    def score(column):
        if player == "negamax":
            return -negamax(after(board, column, side), -side, amount - 1)
        return sum(playout(board, column, side) for _ in range(amount))

    return max(columns(board), key=score) + 1


def main(player, amount, moves):
    board, side = [[] for _ in range(WIDTH)], 1
    for move in moves:
        board, side = after(board, int(move) - 1, side), -side
    times = []
    for _ in range(5):
        began = time.perf_counter()
        answer = choose(player, int(amount), board, side)
        times.append(time.perf_counter() - began)
    print(min(times), answer)


main(*sys.argv[1:])
