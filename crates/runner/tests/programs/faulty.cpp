// A right solution, unless its argument names a way for it to go wrong or to misbehave.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <deque>
#include <string>
#include <unistd.h>
#include <vector>

#ifdef _WIN32
#include <process.h>
static void pause() { for (;;) sleep(60); }
#endif

static const char *self;
static std::string mode;
static bool is(const char *name) { return mode == name; }

const int STRIDE = 104, UNSEEN = -1;
static char grid[STRIDE * STRIDE];
static int paid[3][STRIDE * STRIDE], height, width;

static unsigned char stamp, stamps[STRIDE * STRIDE];

static void search(int start, int *distance) {
    std::fill_n(distance, (height + 4) * STRIDE, UNSEEN);
    std::deque<int> queue{start};
    const bool is_stamped = is("byte-stamp");
    stamps[start] = ++stamp;
    for (distance[start] = 0; !queue.empty();) {
        const int cell = queue.front();
        queue.pop_front();
        for (int next : {cell - STRIDE, cell + STRIDE, cell - 1, cell + 1}) {
            if (grid[next] == '*' || distance[next] != UNSEEN) continue;
            if (is_stamped && stamps[next] == stamp) continue;
            stamps[next] = stamp;
            distance[next] = distance[cell] + (grid[next] == '#');
            if (grid[next] == '#') queue.push_back(next);
            else queue.push_front(next);
        }
    }
}

static int recurse(int depth) {
    volatile char frame[1024] = {};
    return depth == 0 ? 0 : recurse(depth - 1) + frame[depth % 1024];
}

static void spin() {
    for (volatile bool always = true; always;) {}
}

static void misbehave() {
    if (is("floods-output")) for (;;) fputs("0\n", stdout);
    if (is("floods-errors")) for (;;) fputs(std::string(4096, 'x').c_str(), stderr);
    if (is("chatters")) for (int line = 0; line < 500; line++) fputs(std::string(4096, 'x').c_str(), stderr);
    if (is("sleeps")) pause();
    if (is("never-reads")) exit(0);
    if (is("exits-3")) fputs("last words\n", stderr), exit(3);
    if (is("writes-to-null")) *static_cast<volatile int *>(nullptr) = 1;
    if (is("recurses-deeply")) recurse(100000);
    if (is("hoards")) for (std::vector<std::string> hoard;;) hoard.emplace_back(1 << 20, 'x');
    if (is("leaves-children") || is("spins-with-children")) {
#ifdef _WIN32
        _spawnl(_P_NOWAIT, self, "child", "sleeps", nullptr);
        _spawnl(_P_DETACH, self, "child", "sleeps", nullptr);
#else
        if (fork() == 0) pause();
        if (fork() == 0) setsid(), pause();
#endif
    }
    if (is("spins-with-children")) spin();
}

static void read_map() {
    memset(grid, '*', sizeof grid);
    for (int row = 1; row <= height + 2; row++) memset(grid + row * STRIDE + 1, '.', width + 2);
    for (int row = 2; row < height + 2; row++) {
        if (is("needs-plain-lf")) getchar();
        else if (scanf(" ") < 0) exit(1);
        if (fread(grid + row * STRIDE + 2, 1, width, stdin) == 0) exit(1);
    }
}

int main(int count, char **arguments) {
    self = arguments[0];
    mode = count > 1 ? arguments[1] : "";
    misbehave();
    int cases;
    if (scanf("%d", &cases) != 1) return 1;
    for (int number = 0; number < cases && scanf("%d %d", &height, &width) == 2; number++) {
        read_map();
        if (is("hangs-on-two-rows") && height == 2 && width > 50) spin();

        int searches = 0, best = 1 << 30;
        for (int cell = 0; cell < (height + 4) * STRIDE; cell++)
            if (cell == STRIDE + 1 || grid[cell] == '$') search(cell, paid[searches++]);
        for (int cell = 0; cell < (height + 4) * STRIDE; cell++)
            if (std::min({paid[0][cell], paid[1][cell], paid[2][cell]}) != UNSEEN)
                best = std::min(best, paid[0][cell] + paid[1][cell] + paid[2][cell] - 2 * (grid[cell] == '#'));

        if (is("wrong-alone") && cases == 1) best++;
        if (is("wrong-now-and-then") && number == 0 && getpid() * 2654435761u >> 30 == 0) best++;
        printf("%d\n", best);
    }
}
