/* What the panel is built from: a thin layer over Dear ImGui. Text is never used as a format
 * string. Widths are fractions of the rest of the line. */
#ifndef TARN_APP_DESKTOP_WIDGETS_H
#define TARN_APP_DESKTOP_WIDGETS_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

struct desktop;

/* panel.c. The overlay calls this, inside the panel's frame. */
void panel_lay_out(struct desktop *desktop);

/* toolbar.c. Likewise, inside the bar's. */
void toolbar_lay_out(struct desktop *desktop);

/* A heading that folds. Returns whether what follows is shown. */
bool widget_section(const char *title, bool open_at_first);
void widget_rule(void);
void widget_note(const char *text);

/* A named line, whose widgets follow side by side. Its end has a reset button, if `changed`. */
void widget_begin_row(const char *name, const char *tip);
bool widget_end_row(bool changed);

/* A width of 1 ends the line. */
bool widget_button(const char *text, const char *tip, float width);
bool widget_check(const char *text, bool checked, size_t index);

/* Edits `fraction`, from 0 to 1. Returns SLIDER_GRABBED on the frame when a drag begins. */
enum slider_state { SLIDER_STILL, SLIDER_GRABBED, SLIDER_MOVED };
enum slider_state widget_slider(float *fraction, float width);

/* Edits `text`. Returns true, with `text` updated, when the user has finished typing. */
bool widget_field(char *text, size_t size);

/* If widget_begin_list returns true, the list is open: add its options, then end it. */
bool widget_begin_list(const char *shown, float width);
bool widget_option(const char *text, const char *tip, bool chosen);
void widget_end_list(void);

/* Toolbar widgets, laid out along a line until widget_end_line. An open menu takes widget_option
 * calls. A knob is one of `count` sliders that share the line. */
void widget_paragraph(const char *text);
bool widget_switch(const char *text, const char *tip, bool on, bool enabled);
bool widget_begin_menu(const char *name, const char *shown, bool on);
void widget_end_menu(void);
enum slider_state widget_knob(const char *name, const char *text, float *fraction, size_t count);
void widget_end_line(const char *note);

/* Plots the values right-aligned, on an axis that is `capacity` samples long. */
void widget_plot(const float *values, int count, int capacity, float range, const char *caption,
                 const char *tip);

/* Crosshairs over the picture. x and y are fractions of the window's size. */
void widget_crosshairs(float x, float y);

#ifdef __cplusplus
}
#endif

#endif
