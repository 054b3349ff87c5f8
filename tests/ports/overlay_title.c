/* Without ImGui, the status goes in the window's title and the help to the terminal. */
#include "app/desktop/overlay.h"

#include "app/desktop/display.h"
#include "io/text/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct overlay {
    GLFWwindow *window;
    char title[1024];
    bool showed_keys;
};

struct overlay *overlay_create(GLFWwindow *window)
{
    struct overlay *overlay = calloc(1, sizeof *overlay);
    if (overlay)
        overlay->window = window;
    return overlay;
}

void overlay_destroy(struct overlay *overlay)
{
    free(overlay);
}

void overlay_update(struct overlay *overlay, const struct overlay_content *content)
{
    if (content->keys[0] && !overlay->showed_keys)
        fputs(content->keys, stderr);
    overlay->showed_keys = content->keys[0] != '\0';

    char title[sizeof overlay->title] = "Tarn | ";
    for (const char *letter = content->status; *letter; letter++) {
        if (*letter == '\t' || *letter == '\n')
            text_append(title, sizeof title, "%s", *letter == '\t' ? ": " : " | ");
        else
            text_append(title, sizeof title, "%c", *letter);
    }
    text_append(title, sizeof title, "%s", content->message);
    if (strcmp(title, overlay->title) != 0)
        glfwSetWindowTitle(overlay->window, title);
    memcpy(overlay->title, title, sizeof title);
}

bool overlay_has_panel(void)
{
    return false;
}

int overlay_panel_width(const struct overlay *overlay)
{
    (void)overlay;
    return 0;
}

int overlay_bar_height(const struct overlay *overlay)
{
    (void)overlay;
    return 0;
}

float overlay_density(const struct overlay *overlay)
{
    (void)overlay;
    return 1;
}

void overlay_draw(struct overlay *overlay)
{
    (void)overlay;
}

void overlay_handle_event(struct overlay *overlay, struct overlay_event event)
{
    (void)overlay;
    (void)event;
}

bool overlay_wants_mouse(const struct overlay *overlay)
{
    (void)overlay;
    return false;
}

bool overlay_wants_keys(const struct overlay *overlay)
{
    (void)overlay;
    return false;
}
