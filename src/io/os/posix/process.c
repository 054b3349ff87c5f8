#define _GNU_SOURCE /* NOLINT: the C library's own switch */
#include "io/os/process.h"

#include "io/os/path.h"
#include "io/os/signals.h"
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static int start_child(struct child *child, const char *const *arguments, int input)
{
    extern char **environ; /* NOLINT(readability-redundant-declaration): not every system has it */
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno(child->messages), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno(child->messages), STDERR_FILENO);
    /* In its own process group, the child doesn't get the terminal's Ctrl-C, which we handle. */
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    pid_t process = 0;
    const int error = posix_spawnp(&process, arguments[0], &actions, &attributes,
                                   (char *const *)arguments, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    child->process = error ? 0 : process;
    return error;
}

bool process_spawn(struct child *child, const char *const *arguments)
{
    *child = (struct child){.messages = tmpfile()};
    int ends[2] = {-1, -1};
    if (child->messages && pipe(ends) == 0) {
        fcntl(ends[0], F_SETFD, FD_CLOEXEC);
        fcntl(ends[1], F_SETFD, FD_CLOEXEC);
        errno = start_child(child, arguments, ends[0]);
    }
    const int cause = errno;
    close(ends[0]);
    child->input = ends[1];
    if (child->process)
        return true;
    close(ends[1]);
    if (child->messages)
        fclose(child->messages);
    errno = cause;
    return false;
}

bool process_write(struct child *child, const uint8_t *data, size_t size)
{
    while (size > 0 && !signals_interrupted()) {
        const ssize_t written = write(child->input, data, size);
        if (written < 0)
            return false;
        data += written;
        size -= (size_t)written;
    }
    return size == 0;
}

bool process_wait(struct child *child, bool kill_it, char *messages, size_t size)
{
    close(child->input);
    int status = -1;
    do {
        if (kill_it || signals_interrupted())
            kill(-(pid_t)child->process, SIGKILL);
    } while (waitpid((pid_t)child->process, &status, 0) < 0 && errno == EINTR);
    rewind(child->messages);
    messages[fread(messages, 1, size - 1, child->messages)] = '\0';
    fclose(child->messages);
    child->process = 0;
    return WIFEXITED(status) && WEXITSTATUS(status) == 0;
}

/* A program that was started with no folder in its name was found on the PATH. */
void process_exec(const char *name, char **arguments)
{
    char *own = strchr(arguments[0], '/') ? realpath(arguments[0], NULL) : NULL, path[PATH_LIMIT];
    snprintf(path, sizeof path, "%.*s%s", own ? (int)(path_base_name(own) - own) : 0,
             own ? own : "", name);
    free(own);
    execvp(path, arguments);
}
