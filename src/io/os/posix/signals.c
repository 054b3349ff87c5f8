#define _GNU_SOURCE /* NOLINT: the C library's own switch */
#include "io/os/signals.h"

#include "io/text/text.h"
#include <signal.h>
#include <stdatomic.h>

static atomic_int interrupted;

static void note_interruption(int signal_number)
{
    (void)signal_number;
    interrupted = 1;
}

void signals_watch(void)
{
    /* A second Ctrl-C ends the program at once. */
    const struct sigaction note = {.sa_handler = note_interruption, .sa_flags = (int)SA_RESETHAND};
    const struct sigaction ignore = {.sa_handler = SIG_IGN};
    const int termination_signals[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < COUNT_OF(termination_signals); i++) {
        struct sigaction before;
        sigaction(termination_signals[i], &note, &before);
        if (termination_signals[i] == SIGHUP && before.sa_handler == SIG_IGN) /* under nohup */
            sigaction(SIGHUP, &ignore, NULL);
    }
    sigaction(SIGPIPE, &ignore, NULL);
    sigaction(SIGXFSZ, &ignore, NULL);
}

bool signals_interrupted(void)
{
    return interrupted != 0;
}
