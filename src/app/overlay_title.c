/* Without ImGui, the status goes in the window's title and the help to the terminal. */
#include "app/overlay.h"

#include "app/display.h"
#include "io/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct overlay {
    char title[1024];
    bool showed_keys;
};

struct overlay *overlay_create(GLFWwindow *window)
{
    (void)window;
    return calloc(1, sizeof(struct overlay));
}

void overlay_destroy(struct overlay *overlay)
{
    free(overlay);
}

void overlay_draw(struct overlay *overlay, GLFWwindow *window, const struct overlay_text *text)
{
    if (!overlay)
        return;
    if (text->keys[0] && !overlay->showed_keys)
        fputs(text->keys, stderr);
    overlay->showed_keys = text->keys[0] != '\0';

    char title[sizeof overlay->title] = "Tarn | ";
    for (const char *letter = text->status; *letter; letter++) {
        if (*letter == '\t' || *letter == '\n')
            text_append(title, sizeof title, "%s", *letter == '\t' ? ": " : " | ");
        else
            text_append(title, sizeof title, "%c", *letter);
    }
    text_append(title, sizeof title, "%s",
                text->notice[0] ? text->notice : "F1: help in the terminal");
    if (strcmp(title, overlay->title) != 0)
        glfwSetWindowTitle(window, title);
    memcpy(overlay->title, title, sizeof title);
}
