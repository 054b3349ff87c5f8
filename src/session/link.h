/* Links: a scene, its settings and what has been built in it, as pairs of a key and a value.
 *
 * Here a link is lines of "KEY\tVALUE". The keys are scene, preset, seed, do (a command) and the
 * scene's parameters. A link comes from a stranger, so it may not name a file. */
#ifndef TARN_SESSION_LINK_H
#define TARN_SESSION_LINK_H

#include "session/session.h"

enum { MAX_LINK_COMMANDS = 5000 };

struct link {
    struct session_request request; /* with no host */
    struct text_list commands;
    char *text;
    const char **items; /* the storage behind the lists */
};

/* Checks all that can be checked without making the scene. Call link_free afterwards either way. */
bool link_parse(struct link *link, const char *text, struct failure *failure);
void link_free(struct link *link);

/* Refuses a link whose scene is too costly for a slow device, and says why. */
bool link_check_weight(const struct link *link, bool *heavy, struct failure *failure);

/* Applies the link's commands to the session that was opened from it. If that takes longer than
 * `seconds`, it stops and sets `heavy`. */
bool link_build(const struct link *link, struct session *session, double seconds, bool *heavy,
                struct failure *failure);

/* Writes the link for what is set up now. Each file that it leaves out gets the key "omitted". */
bool link_write(FILE *stream, const struct session *session, struct failure *failure);

#endif
