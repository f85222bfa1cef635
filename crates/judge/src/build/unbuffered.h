/* The C runtime of Windows buffers even standard error on a pipe, so an abort could lose an assertion's message. */
#include <stdio.h>

__attribute__((constructor)) static void jailbreak_unbuffer(void) {
    setvbuf(stdout, NULL, _IONBF, 0);
    setvbuf(stderr, NULL, _IONBF, 0);
}
