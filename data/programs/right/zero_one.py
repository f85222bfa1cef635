"""A 0-1 breadth-first search from the outside and from each prisoner."""

import sys
from collections import deque


def doors_from(start: int, grid: str, stride: int) -> list[int]:
    paid = [-1] * len(grid)
    paid[start] = 0
    queue = deque([start])
    while queue:
        cell = queue.popleft()
        for step in (cell - stride, cell + stride, cell - 1, cell + 1):
            if 0 <= step < len(grid) and grid[step] != "*" and paid[step] < 0:
                if grid[step] == "#":
                    paid[step] = paid[cell] + 1
                    queue.append(step)
                else:
                    paid[step] = paid[cell]
                    queue.appendleft(step)
    return paid


def main() -> None:
    words = iter(sys.stdin.read().split())
    for _ in range(int(next(words))):
        height, stride = int(next(words)), int(next(words)) + 2
        grid = "." * stride + "".join(f".{next(words)}." for _ in range(height)) + "." * stride
        tables = [doors_from(start, grid, stride) for start in (0, grid.index("$"), grid.rindex("$"))]
        print(min(a + b + c - 2 * (cell == "#") for cell, a, b, c in zip(grid, *tables) if a >= 0))


main()
