// Its answers are right, and it is quick on random maps. But it queues a cell again each
// time that it finds a better way there, which some maps make it do hundreds of times.
#include <algorithm>
#include <iostream>
#include <queue>
#include <string>
#include <vector>

const int FAR = 1000000;

int main() {
    int height, width;
    for (std::cin >> height; std::cin >> height >> width;) {
        const int stride = width + 2;
        std::string grid(stride, '.'), row;
        while (height-- > 0 && std::cin >> row) grid += "." + row + ".";
        grid += std::string(stride, '.');
        const int cells = grid.size();
        std::vector<int> totals(cells);
        for (int start : {0, int(grid.find('$')), int(grid.rfind('$'))}) {
            std::vector<int> paid(cells, FAR);
            std::queue<int> queue({start});
            for (paid[start] = 0; !queue.empty(); queue.pop())
                for (int step : {-stride, stride, -1, 1}) {
                    const int next = queue.front() + step;
                    if (next < 0 || next >= cells || grid[next] == '*') continue;
                    const int offer = paid[queue.front()] + (grid[next] == '#');
                    if (offer < paid[next]) paid[next] = offer, queue.push(next);
                }
            for (int cell = 0; cell < cells; cell++) totals[cell] += paid[cell] - (start && grid[cell] == '#');
        }
        std::cout << *std::min_element(totals.begin(), totals.end()) << '\n';
    }
}
