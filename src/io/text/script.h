/* A script's text, cut into lines and put in order of step. What the lines mean is up to scenes. */
#ifndef TARN_IO_TEXT_SCRIPT_H
#define TARN_IO_TEXT_SCRIPT_H

#include "io/file.h"

#define SCRIPT_VERSION 2
#define MAX_STEPS UINT64_C(1000000000000)

struct script_line {
    uint64_t step;
    uint32_t number; /* in the file, from 1 */
    uint32_t start;  /* where the command is in `text` */
};

struct script {
    char *name;   /* for messages */
    char *folder; /* where its relative paths start; null for the working folder */
    char *text;
    struct script_line *lines;
    size_t count;
    int version;        /* that it states, or 0 */
    bool is_recorded;   /* its first lines are those of a recording */
    uint32_t open_line; /* the number of its last line, if that has a step and no line ending */
    bool sets_up;       /* the scene began with it */
};

/* Call script_free afterwards, whether these succeed or not. */
bool script_load(struct script *script, const char *path, struct failure *failure);
bool script_parse(struct script *script, const char *name, struct bytes bytes,
                  struct failure *failure);
void script_free(struct script *script);

/* Starts a failure's message with FILE:LINE. Returns false. */
bool script_locate(const struct script *script, uint32_t number, struct failure *failure);

#endif
