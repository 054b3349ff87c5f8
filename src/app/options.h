/* The command line. */
#ifndef TARN_APP_OPTIONS_H
#define TARN_APP_OPTIONS_H

#include "session/session.h"

enum mode {
    MODE_WINDOW,
    MODE_RENDER,
    MODE_EXPORT,
    MODE_PARAMS,
    MODE_BENCH,
    MODE_HELP,
    MODE_VERSION
};

enum option_id {
    OPTION_SET,
    OPTION_PRESET,
    OPTION_SCRIPT,
    OPTION_RECORD,
    OPTION_STEPS,
    OPTION_SEED,
    OPTION_SIZE,
    OPTION_THREADS,
    OPTION_REPORT,
    OPTION_OUTPUT,
    OPTION_LAYER,
    OPTION_LOOP,
    OPTION_ATLAS,
    OPTION_SCALE,
    OPTION_RELIEF,
    OPTION_GREEN,
    OPTION_PROBE,
    OPTION_FPS,
    OPTION_QUICK,
    OPTION_MARKDOWN,
    OPTION_JSON,
    OPTION_ONLY,
    OPTION_CHECK,
    OPTION_HELP,
    OPTION_VERSION,
    OPTION_COUNT
};

enum { MAX_PROBES = 256 };

struct options {
    bool given[OPTION_COUNT];
    enum mode mode;
    struct session_request request;
    const char *output;
    const char *record;
    const char *report;
    const char *layer;
    const char *only; /* bench */
    uint64_t steps;
    struct extent size;  /* zero if not given */
    int threads;         /* zero if not given */
    double fps;          /* zero if not given */
    struct extent atlas; /* zero if not given */
    double scale;        /* zero if not given */
    double relief;
    bool green_down;
    tarn_place probes[MAX_PROBES];
    size_t probe_count;
};

/* The options borrow the arguments' text. Call options_free afterwards either way. */
bool options_parse(struct options *options, int count, char *const *arguments,
                   struct failure *failure);
void options_free(struct options *options);

void options_print_help(FILE *stream);

#endif
