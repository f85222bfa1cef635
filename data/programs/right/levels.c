// Searches level by level: floor joins the current list, and doors wait in the next.
#include <stdio.h>
#include <string.h>

enum { STRIDE = 104, CELLS = STRIDE * STRIDE };
static char grid[CELLS];
static int doors[3][CELLS], lists[2][CELLS];

static void search(int start, int *paid) {
    const int steps[] = {-STRIDE, STRIDE, -1, 1};
    int lengths[2] = {1, 0};
    memset(paid, -1, sizeof doors[0]);
    paid[start] = 0;
    lists[0][0] = start;
    for (int now = 0; lengths[now] > 0; now ^= 1)
        while (lengths[now] > 0) {
            const int cell = lists[now][--lengths[now]];
            for (int move = 0; move < 4; move++) {
                const int next = cell + steps[move], toll = grid[next] == '#';
                if (grid[next] == '*' || paid[next] >= 0) continue;
                paid[next] = paid[cell] + toll;
                lists[now ^ toll][lengths[now ^ toll]++] = next;
            }
        }
}

int main(void) {
    int cases, height, width;
    if (scanf("%d", &cases) != 1) return 1;
    while (cases-- > 0 && scanf("%d %d", &height, &width) == 2) {
        int searches = 0, best = CELLS;
        memset(grid, '*', CELLS);
        for (int row = 1; row <= height + 2; row++) memset(grid + row * STRIDE + 1, '.', width + 2);
        for (int row = 2; row < height + 2; row++)
            if (scanf(" ") < 0 || fread(grid + row * STRIDE + 2, 1, width, stdin) == 0) return 1;
        for (int cell = 0; cell < CELLS; cell++)
            if (cell == STRIDE + 1 || grid[cell] == '$') search(cell, doors[searches++]);
        for (int cell = 0; cell < CELLS; cell++) {
            const int total = doors[0][cell] + doors[1][cell] + doors[2][cell] - 2 * (grid[cell] == '#');
            if (doors[0][cell] >= 0 && total < best) best = total;
        }
        printf("%d\n", best);
    }
    return 0;
}
