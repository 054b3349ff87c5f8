#include "io/text/text.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_NUMBER_LENGTH = 127, MAX_NAME_LENGTH = 63 };

static int lower(char letter)
{
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

bool text_is(const char *text, const char *word)
{
    while (*word && lower(*text) == lower(*word)) {
        text++;
        word++;
    }
    return !*text && !*word;
}

bool text_ends_with(const char *text, const char *ending)
{
    const size_t length = strlen(text), tail = strlen(ending);
    return length >= tail && text_is(text + length - tail, ending);
}

char *text_copy(const char *text)
{
    const size_t size = strlen(text) + 1;
    char *copy = malloc(size);
    return copy ? memcpy(copy, text, size) : NULL;
}

void text_append(char *buffer, size_t size, const char *format, ...)
{
    const size_t used = strlen(buffer);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(buffer + used, size - used, format, arguments);
    va_end(arguments);
}

/* Reads `length` bytes as a decimal number. The program leaves LC_NUMERIC alone, so strtod's
 * decimal point is always a full stop. */
static bool read_decimal(const char *text, size_t length, double *number)
{
    static const char typeset_minus[] = "\xE2\x88\x92";
    char digits[MAX_NUMBER_LENGTH + 1] = "";
    if (length == 0 || length > MAX_NUMBER_LENGTH)
        return false;
    memcpy(digits, text, length);
    char *start = digits;
    if (strncmp(start, typeset_minus, 3) == 0) {
        start += 2;
        *start = '-';
    }
    if (start[strspn(start, "0123456789+-.eE")] != '\0')
        return false;
    char *end;
    *number = strtod(start, &end);
    return end != start && !*end && isfinite(*number);
}

bool text_to_number(const char *text, double *number, struct failure *failure)
{
    if (read_decimal(text, strlen(text), number))
        return true;
    const char *comma = strchr(text, ',');
    if (comma && comma[1] >= '0' && comma[1] <= '9' && !text[strspn(text, "0123456789+-.,eE")])
        return fail_usage(failure,
                          "'%.80s' has a comma: write the decimal point as a full stop (0.5), and "
                          "thousands without a separator",
                          text);
    return fail_usage(failure, "'%.80s' is not a finite number", text);
}

bool text_to_count(const char *text, uint64_t maximum, uint64_t *count, struct failure *failure)
{
    uint64_t value = 0;
    const char *next = text;
    for (; *next >= '0' && *next <= '9'; next++) {
        const uint64_t digit = (uint64_t)(*next - '0');
        if (digit > maximum || value > (maximum - digit) / 10)
            break;
        value = value * 10 + digit;
    }
    if (next == text || *next)
        return fail_usage(failure, "'%.80s' is not a whole number from 0 to %" PRIu64, text,
                          maximum);
    *count = value;
    return true;
}

size_t text_to_dimensions(const char *text, double *numbers, size_t maximum)
{
    static const char typeset_times[] = "\xC3\x97";
    for (size_t count = 0; count < maximum; count++) {
        const size_t length = strcspn(text, "xX\xC3");
        if (!read_decimal(text, length, &numbers[count]))
            return 0;
        text += length;
        if (!*text)
            return count + 1;
        if (lower(*text) != 'x' && strncmp(text, typeset_times, 2) != 0)
            return 0;
        text += lower(*text) == 'x' ? 1 : 2;
    }
    return 0;
}

void text_append_number(char *buffer, size_t size, double number)
{
    char digits[32];
    for (int precision = 15; precision <= 17; precision++) {
        snprintf(digits, sizeof digits, "%.*g", precision, number);
        if (strtod(digits, NULL) == number)
            break;
    }
    text_append(buffer, size, "%s", digits);
}

static size_t minimum(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* Levenshtein's distance, ignoring case. */
static size_t edit_distance(const char *typed, const char *name)
{
    const size_t length = minimum(strlen(name), MAX_NAME_LENGTH);
    size_t row[MAX_NAME_LENGTH + 1];
    for (size_t j = 0; j <= length; j++)
        row[j] = j;
    for (size_t i = 0; typed[i]; i++) {
        size_t diagonal = row[0];
        row[0] = i + 1;
        for (size_t j = 1; j <= length; j++) {
            const size_t replaced = diagonal + (lower(typed[i]) != lower(name[j - 1]));
            diagonal = row[j];
            row[j] = minimum(replaced, minimum(row[j], row[j - 1]) + 1);
        }
    }
    return row[length];
}

void suggestion_offer(struct suggestion *suggestion, const char *name)
{
    text_append(suggestion->offered, sizeof suggestion->offered, "%s%s",
                suggestion->offered[0] ? ", " : "", name);
    size_t distance = edit_distance(suggestion->typed, name);
    if (strlen(suggestion->typed) >= 4 && strstr(name, suggestion->typed))
        distance = minimum(distance, 2);
    const bool near = distance <= 1 + strlen(name) / 4 && distance < strlen(name);
    if (near && (!suggestion->nearest || distance < suggestion->distance)) {
        suggestion->nearest = name;
        suggestion->distance = distance;
    }
}

void suggestion_advise(const struct suggestion *suggestion, struct failure *failure)
{
    if (suggestion->nearest)
        failure_append(failure, "; did you mean '%s'?", suggestion->nearest);
    else
        failure_append(failure, "; choose from: %s", suggestion->offered);
}
