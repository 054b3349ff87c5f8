/* The command line. */
#ifndef TARN_APP_OPTIONS_H
#define TARN_APP_OPTIONS_H

#include "scenes/session.h"

enum mode {
    MODE_WINDOW,
    MODE_RENDER,
    MODE_EXPORT,
    MODE_PARAMS,
    MODE_BENCH,
    MODE_HELP,
    MODE_VERSION
};

struct options {
    enum mode mode;
    struct session_request request;
    const char *output;
    const char *record;
    const char *report;
    const char *layer;
    const char *only; /* bench */
    bool has_steps;
    uint64_t steps;
    struct extent size; /* zero if not given */
    int threads;        /* zero if not given */
    double fps;         /* zero if not given */
    bool json;
    bool markdown;
};

/* The options borrow the arguments' text. Call options_free afterwards either way. */
bool options_parse(struct options *options, int count, char *const *arguments,
                   struct failure *failure);
void options_free(struct options *options);

void options_print_help(FILE *stream);

#endif
