// A right solution, unless its argument names a way for it to go wrong or to misbehave.
// None of these is in the catalogue, so they test that the search finds faults that it was not written for.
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
    const bool overflows = is("queue-of-4096"), clips = is("six-bit-columns");
    const bool wraps = is("ring-of-4096");
    int pops = is("stops-after-10201-cells") ? 10201 : 1 << 30;
    const int most = is("levels-stop-at-2047") ? 2047 : 1 << 30;
    std::fill_n(distance, (height + 4) * STRIDE, UNSEEN);
    std::deque<int> queue{start};
    const bool is_stamped = is("byte-stamp");
    stamps[start] = ++stamp;
    for (distance[start] = 0; !queue.empty() && pops-- > 0;) {
        const int cell = queue.front();
        queue.pop_front();
        for (int next : {cell - STRIDE, cell + STRIDE, cell - 1, cell + 1}) {
            if (grid[next] == '*' || distance[next] != UNSEEN || (clips && next % STRIDE > 65)) continue;
            if (is_stamped && stamps[next] == stamp) continue;
            stamps[next] = stamp;
            distance[next] = std::min(most, distance[cell] + (grid[next] == '#'));
            if (grid[next] == '#') queue.push_back(next);
            else queue.push_front(next);
        }
        if (overflows && queue.size() > 4096) abort();
        if (wraps && queue.size() == 4096) queue.clear();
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
    int cases, last_height = 0, last_width = 0, last_answer = 0;
    long total_cells = 0;
    if (scanf("%d", &cases) != 1) return 1;
    if (is("count-of-two-digits")) cases %= 100;
    for (int number = 0; number < cases && scanf("%d %d", &height, &width) == 2; number++) {
        read_map();
        const int corner = (height + 1) * STRIDE + width + 1, doors = std::count(grid, grid + sizeof grid, '#');
        total_cells += height * width;
        if (is("crashes-in-the-last-corner") && height == 100 && width == 100 && grid[corner] == '$') abort();
        if (is("room-for-9000-doors") && doors > 9000) abort();
        if (is("input-buffer-too-small") && total_cells > 950000) abort();
        if (is("hangs-on-two-rows") && height == 2 && width > 50) spin();

        int searches = 0, best = 1 << 30;
        const int last_row = is("meets-near-the-prisoners") ? (std::find(grid, grid + sizeof grid, '$') - grid) / STRIDE + 90 : STRIDE;
        for (int cell = 0; cell < (height + 4) * STRIDE; cell++)
            if (cell == STRIDE + 1 || grid[cell] == '$') search(cell, paid[searches++]);
        for (int cell = 0; cell < (height + 4) * STRIDE; cell++)
            if (cell / STRIDE <= last_row && std::min({paid[0][cell], paid[1][cell], paid[2][cell]}) != UNSEEN)
                best = std::min(best, paid[0][cell] + paid[1][cell] + paid[2][cell] - 2 * (grid[cell] == '#'));

        if (is("answer-in-a-signed-byte")) best = (signed char)best;
        if (is("no-doors-means-impossible") && doors == 0 && height * width > 400) best = -1;
        if (is("caches-by-size") && height == last_height && width == last_width && height > 12) best = last_answer;
        if (is("wrong-alone") && cases == 1) best++;
        if (is("wrong-at-height-33") && height == 33) best = 0;
        if (is("wrong-now-and-then") && number == 0 && getpid() * 2654435761u >> 30 == 0) best++;
        last_height = height, last_width = width, last_answer = best;
        printf("%d\n", best);
    }
}
