"""Wrong: it frees each prisoner alone and adds the two counts, so a shared door is paid for twice."""

import heapq
import sys


def way_out(rows: list[str], start: tuple[int, int]) -> int:
    heap, seen = [(0, start)], {start}
    while True:
        paid, (y, x) = heapq.heappop(heap)
        if y in (0, len(rows) - 1) or x in (0, len(rows[0]) - 1):
            return paid
        for v, u in {(y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1)} - seen:
            seen.add((v, u))
            if rows[v][u] != "*":
                heapq.heappush(heap, (paid + (rows[v][u] == "#"), (v, u)))


words = sys.stdin.read().split()[1:]
while words:
    end = 2 + int(words[0])
    rows, words = words[2:end], words[end:]
    print(sum(way_out(rows, (y, x)) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell == "$"))
