/* A parameter is declared once, as a row. Parsing, checking, recording and help all come from it.
 * Commands declare their arguments with the same rows. */
#ifndef TARN_KIT_CONTROLS_PARAM_H
#define TARN_KIT_CONTROLS_PARAM_H

#include "frame/frame.h"
#include "io/text/text.h"

enum param_type {
    PARAM_CHOICE,  /* only the words */
    PARAM_NUMBER,  /* low to high */
    PARAM_INTEGER, /* low to high */
    PARAM_SIZE,    /* N or WxH, each a whole number from low to high */
    PARAM_LENGTHS, /* N or WxHxD, each from low to high */
    PARAM_FILE,    /* or, if low is under high, a number in place of one */
    PARAM_FLAGS,   /* none, or some of the words with commas between */
    PARAM_TEXT,    /* of up to `high` bytes; only for commands */
};

/* The sections of a panel, in order. */
enum param_group {
    GROUP_WAVES,
    GROUP_WATER,
    GROUP_SHAPE,
    GROUP_VEHICLES,
    GROUP_LIGHT,
    GROUP_VIEW,
    GROUP_ADVANCED,
    GROUP_COUNT
};

extern const char *const param_group_titles[GROUP_COUNT];

struct scene;

struct param {
    const char *name;
    enum param_type type;
    const char *initial; /* the default, as a user would type it */
    double low;
    double high;
    const char *unit;
    const char *const *words; /* what may stand in place of a value; ends with null */
    bool structural;          /* a change may load a file or resize the grid */
    const char *help;

    /* For panels. */
    const char *label;
    enum param_group group;
    bool (*applies)(const struct scene *scene); /* optional: false while it would change nothing */
    const char *const *word_labels;             /* optional: one for each word */

    bool takes_file; /* a number that a map or a record may stand in for */
};

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

enum { NO_WORD = -1 };

struct value {
    int word; /* the index of the word that was given, or NO_WORD */
    double number;
    struct extent size;
    vec3s lengths;    /* y and z are 0 if only one was given */
    unsigned flags;   /* a bit for each word */
    const char *path; /* absolute */
    const char *text;
};

/* A file's path is resolved from `folder` (null: the working folder). It, or a text, is kept in
 * `path`. */
bool param_parse(const struct param *param, const char *text, const char *folder,
                 struct value *value, char path[PATH_LIMIT], struct failure *failure);

/* Appends a value as a script has it. */
void param_append_value(char *buffer, size_t size, const struct param *param,
                        const struct value *value);

/* Likewise, its default. */
void param_append_initial(char *buffer, size_t size, const struct param *param);

/* What people are shown for one of its words. */
const char *param_word_label(const struct param *param, int word);

/* False for a choice of one, and while the scene's other settings leave it without effect. */
bool param_applies(const struct param *param, const struct scene *scene);

/* Appends what the parameter accepts, such as "0 to 1 or auto". */
void param_append_range(char *buffer, size_t size, const struct param *param);

#endif
