/* Commands as lines of text. */
#ifndef TARN_SESSION_COMMAND_TEXT_H
#define TARN_SESSION_COMMAND_TEXT_H

#include "session/scene_list.h"

/* The commands that every scene has, by verb. */
extern const struct shared_command {
    const char *name;
    const char *arguments;
    const char *help;
} shared_commands[VERB_CUSTOM];

/* Reads a line without a step number. Relative paths start at `folder`. */
bool command_parse(struct command *command, const struct scene_type *type, const char *line,
                   const char *folder, struct failure *failure);
bool command_parse_setting(struct command *command, const struct scene_type *type, const char *key,
                           const char *value, const char *folder, struct failure *failure);

/* Appends the line that command_parse reads as the same command. */
void command_append(char *buffer, size_t size, const struct scene_type *type,
                    const struct command *command);

#endif
