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
    PARAM_FILE,    /* a path; if low < high, a number is accepted too */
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
    const char *const *words; /* keywords accepted as a value; ends with null */
    bool structural;          /* a change may load a file or resize the grid */
    const char *help;

    /* For panels. */
    const char *label;
    enum param_group group;
    bool (*applies)(const struct scene *scene); /* optional: false while it would change nothing */
    const char *const *word_labels;             /* optional: one for each word */

    bool takes_file; /* a number that may be given as a map or time-series file instead */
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

/* A relative path is resolved from `folder` (null: the working folder). `path` is the storage for a
 * path or text value. */
bool param_parse(const struct param *param, const char *text, const char *folder,
                 struct value *value, char path[PATH_LIMIT], struct failure *failure);

/* Appends a value in script syntax. */
void param_append_value(char *buffer, size_t size, const struct param *param,
                        const struct value *value);

/* Appends the default value in script syntax. */
void param_append_initial(char *buffer, size_t size, const struct param *param);

/* The display label of one of the parameter's words. */
const char *param_word_label(const struct param *param, int word);

/* False for a choice with only one word, and while the scene's other settings leave the parameter
 * without effect. */
bool param_applies(const struct param *param, const struct scene *scene);

/* Appends what the parameter accepts, such as "0 to 1 or auto". */
void param_append_range(char *buffer, size_t size, const struct param *param);

#endif
