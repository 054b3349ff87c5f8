#include "io/os/process.h"

#include "io/os/path.h"
#include "io/os/signals.h"
#include "io/os/stream.h"
#include "io/os/windows/win32.h"

#include <string.h>

enum { COMMAND_LIMIT = 32767, PIPE_BYTES = 1 << 20 };

/* Quotes as the C library unquotes: backslashes are doubled only before a quote. */
static bool join_arguments(const char *const *arguments, char line[COMMAND_LIMIT])
{
    size_t length = 0;
    for (; *arguments; arguments++) {
        if (length + 2 * strlen(*arguments) + 4 > COMMAND_LIMIT)
            return false;
        line[length++] = '"';
        size_t slashes = 0;
        for (const char *at = *arguments;; at++) {
            for (size_t i = *at == '"' ? slashes + 1 : *at ? 0 : slashes; i > 0; i--)
                line[length++] = '\\';
            if (!*at)
                break;
            slashes = *at == '\\' ? slashes + 1 : 0;
            line[length++] = *at;
        }
        line[length++] = '"';
        line[length++] = arguments[1] ? ' ' : '\0';
    }
    return true;
}

static bool start_child(struct child *child, char *line, HANDLE input)
{
    const HANDLE messages = win32_handle(child->messages);
    STARTUPINFOA start = {sizeof start, .dwFlags = STARTF_USESTDHANDLES, .hStdInput = input,
                          .hStdOutput = messages, .hStdError = messages};
    PROCESS_INFORMATION started;
    /* The current folder may be a download, with anything in it. */
    SetEnvironmentVariableA("NoDefaultCurrentDirectoryInExePath", "1");
    /* In its own process group, the child doesn't get the console's Ctrl-C, which we handle. */
    if (!SetHandleInformation(input, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT) ||
        !SetHandleInformation(messages, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT) ||
        !CreateProcessA(NULL, line, NULL, NULL, TRUE, CREATE_NEW_PROCESS_GROUP, NULL, NULL, &start,
                        &started))
        return win32_failed();
    CloseHandle(started.hThread);
    child->process = (intptr_t)started.hProcess;
    return true;
}

bool process_spawn(struct child *child, const char *const *arguments)
{
    char line[COMMAND_LIMIT];
    int ends[2];
    *child = (struct child){0};
    errno = E2BIG;
    if (!join_arguments(arguments, line) || _pipe(ends, PIPE_BYTES, _O_BINARY | _O_NOINHERIT) != 0)
        return false;
    child->input = ends[1];
    child->messages = stream_temporary();
    const bool started =
        child->messages && start_child(child, line, (HANDLE)_get_osfhandle(ends[0]));
    const int cause = errno;
    _close(ends[0]);
    if (!started)
        _close(ends[1]);
    if (!started && child->messages)
        fclose(child->messages);
    errno = cause;
    return started;
}

bool process_write(struct child *child, const uint8_t *data, size_t size)
{
    while (size > 0 && !signals_interrupted()) {
        const int written =
            _write(child->input, data, size < PIPE_BYTES ? (unsigned)size : PIPE_BYTES);
        if (written < 0)
            return false;
        data += written;
        size -= (size_t)written;
    }
    return size == 0;
}

bool process_wait(struct child *child, bool kill_it, char *messages, size_t size)
{
    const HANDLE process = (HANDLE)child->process;
    _close(child->input);
    do {
        if (kill_it || signals_interrupted())
            TerminateProcess(process, 1);
    } while (WaitForSingleObject(process, 100) == WAIT_TIMEOUT);
    DWORD status = 1;
    GetExitCodeProcess(process, &status);
    CloseHandle(process);
    rewind(child->messages);
    messages[fread(messages, 1, size - 1, child->messages)] = '\0';
    fclose(child->messages);
    child->process = 0;
    return status == 0;
}

void process_exec(const char *name, char **arguments)
{
    (void)arguments;
    char own[PATH_LIMIT] = "", path[PATH_LIMIT];
    GetModuleFileNameA(NULL, own, sizeof own - 1);
    snprintf(path, sizeof path, "%.*s%s.exe", (int)(path_base_name(own) - own), own, name);
    STARTUPINFOA start;
    PROCESS_INFORMATION started;
    DWORD status = 1;
    GetStartupInfoA(&start);
    if (!CreateProcessA(path, GetCommandLineA(), NULL, NULL, TRUE, 0, NULL, NULL, &start,
                        &started)) {
        win32_failed();
        return;
    }
    SetConsoleCtrlHandler(NULL, TRUE); /* the child handles Ctrl-C */
    WaitForSingleObject(started.hProcess, INFINITE);
    GetExitCodeProcess(started.hProcess, &status);
    ExitProcess(status);
}
