// Wrong: it passes the sample, but also sums cells that no search has reached.
#include <algorithm>
#include <cstdio>
#include <cstring>
#include <deque>

char grid[102][103];
int paid[3][102][102], height, width;

void search(int who, int start) {
    std::deque<int> queue{start};
    paid[who][start / 102][start % 102] = 0;
    for (; !queue.empty();) {
        const int y = queue.front() / 102, x = queue.front() % 102;
        queue.pop_front();
        for (int move = 1; move < 9; move += 2) {
            const int ny = y + move / 3 - 1, nx = x + move % 3 - 1;
            if (ny < 0 || nx < 0 || ny > height + 1 || nx > width + 1) continue;
            if (grid[ny][nx] == '*' || paid[who][ny][nx] != -1) continue;
            paid[who][ny][nx] = paid[who][y][x] + (grid[ny][nx] == '#');
            queue.insert(grid[ny][nx] == '#' ? queue.end() : queue.begin(), ny * 102 + nx);
        }
    }
}

int main() {
    for (scanf("%*d"); scanf("%d %d", &height, &width) == 2;) {
        memset(grid, 0, sizeof grid);
        memset(paid, -1, sizeof paid);
        for (int y = 1; y <= height; y++) scanf("%s", grid[y] + 1);
        int searches = 0, best = 1 << 30;
        for (int cell = 0; cell < 102 * 102; cell++)
            if (cell == 0 || grid[cell / 102][cell % 102] == '$') search(searches++, cell);
        for (int y = 0; y <= height + 1; y++)
            for (int x = 0; x <= width + 1; x++)
                if (grid[y][x] != '*')
                    best = std::min(best, paid[0][y][x] + paid[1][y][x] + paid[2][y][x] - 2 * (grid[y][x] == '#'));
        printf("%d\n", best);
    }
}
