/* Text over the picture. overlay_imgui.cpp draws it; without ImGui, overlay_title.c stands in. */
#ifndef TARN_APP_OVERLAY_H
#define TARN_APP_OVERLAY_H

#ifdef __cplusplus
extern "C" {
#endif

struct GLFWwindow;
struct overlay;

/* Each may be empty. The first two are lines of the form "label\tvalue\n". */
struct overlay_text {
    const char *status;
    const char *keys;
    const char *notice;
    const char *hint;
};

/* May return null, which the other functions accept. */
struct overlay *overlay_create(struct GLFWwindow *window);
void overlay_destroy(struct overlay *overlay);

void overlay_draw(struct overlay *overlay, struct GLFWwindow *window,
                  const struct overlay_text *text);

#ifdef __cplusplus
}
#endif

#endif
