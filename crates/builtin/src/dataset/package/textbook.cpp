// The textbook solution: a 0-1 breadth-first search from the outside and from each
// prisoner, and then the cheapest cell at which the three can meet.
#include <algorithm>
#include <climits>
#include <deque>
#include <iostream>
#include <string>
#include <utility>
#include <vector>

using Grid = std::vector<std::string>;
using Table = std::vector<std::vector<int>>;
const int UNREACHED = -1;

// The doors on the best path from (row, column) to each cell, that cell included.
Table search(const Grid &grid, int row, int column) {
    const int height = grid.size(), width = grid[0].size();
    const int down[] = {-1, 1, 0, 0}, right[] = {0, 0, -1, 1};
    Table doors(height, std::vector<int>(width, UNREACHED));
    std::deque<std::pair<int, int>> queue{{row, column}};
    doors[row][column] = 0;
    while (!queue.empty()) {
        const int y = queue.front().first, x = queue.front().second;
        queue.pop_front();
        for (int move = 0; move < 4; move++) {
            const int ny = y + down[move], nx = x + right[move];
            if (ny < 0 || nx < 0 || ny >= height || nx >= width) continue;
            if (grid[ny][nx] == '*' || doors[ny][nx] != UNREACHED) continue;
            const bool is_door = grid[ny][nx] == '#';
            doors[ny][nx] = doors[y][x] + is_door;
            if (is_door) queue.emplace_back(ny, nx);
            else queue.emplace_front(ny, nx);
        }
    }
    return doors;
}

int main() {
    std::ios::sync_with_stdio(false);
    int cases;
    std::cin >> cases;
    while (cases-- > 0) {
        int height, width;
        std::cin >> height >> width;
        // A ring of floor around the map stands for the outside.
        Grid grid(height + 2, std::string(width + 2, '.'));
        for (int y = 1; y <= height; y++) {
            std::string row;
            std::cin >> row;
            grid[y] = "." + row + ".";
        }
        std::vector<Table> tables{search(grid, 0, 0)};
        for (int y = 1; y <= height; y++)
            for (int x = 1; x <= width; x++)
                if (grid[y][x] == '$') tables.push_back(search(grid, y, x));

        int best = INT_MAX;
        for (int y = 0; y < height + 2; y++)
            for (int x = 0; x < width + 2; x++) {
                if (tables[0][y][x] == UNREACHED) continue;
                const int total = tables[0][y][x] + tables[1][y][x] + tables[2][y][x];
                best = std::min(best, grid[y][x] == '#' ? total - 2 : total);
            }
        std::cout << best << '\n';
    }
}
