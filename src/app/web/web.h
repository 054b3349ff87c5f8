/* The viewer in a browser. site/engine.js calls these, and each element has an instance of its own.
 *
 * A function that returns false has left its reason for web_message, and has changed nothing. Text
 * that is returned is good until the next call. Files are in Emscripten's memory: the user's where
 * site/file_store.js puts them, and what is saved in WEB_SAVED. */
#ifndef TARN_APP_WEB_WEB_H
#define TARN_APP_WEB_WEB_H

#include "viewer/viewer.h"

#define WEB_API __attribute__((used)) /* which Emscripten exports */
#define WEB_ART "/art"
#define WEB_SAVED "/saved"
#define WEB_RECORDING "/recording"

struct web {
    struct viewer viewer; /* its session is null until the first has opened */
    struct failure failure;
    char *link;               /* what the session was opened from */
    uint64_t set_up_commands; /* the session's command count just after opening */

    /* A checkpoint of the scene as the link created it. baseline_type is null once the user has
     * left that scene. */
    struct text_buffer baseline;
    size_t baseline_length; /* without the camera */
    const struct scene_type *baseline_type;
    char *text;    /* the last text returned */
    size_t length; /* of `text` */
};

extern struct web web;

/* host.c */
WEB_API const char *web_message(void);

/* Call with a WebGL context current, and with false as soon as that is lost. */
WEB_API bool web_set_context(bool present);

/* `now` is in seconds and the size in pixels; a width of 0 stops time. Returns these flags. */
enum { WEB_FAILED = 1, WEB_DRAWN = 2, WEB_IDLE = 4, WEB_PAUSED = 8, WEB_POSTPONED = 16 };
WEB_API int web_frame(double now, int width, int height, bool may_postpone);
WEB_API void web_supply_shaders(const char *names_and_texts);

/* Draws the newest step at once, with no pointer or handles. */
WEB_API bool web_draw_capture(int width, int height);
WEB_API void web_hide_tools(bool hidden);
WEB_API void web_paint_walls(bool chosen);
WEB_API void web_expose(void);
WEB_API void web_pause(bool paused);
WEB_API void web_limit_quality(int maximum);
WEB_API void web_set_scale(float point, float reach); /* as in struct viewer */

/* The width over the height of the picture under the ripples, or 0 if there is none. */
WEB_API double web_shape(void);
WEB_API double web_stepping_seconds(void);
WEB_API const char *web_scene(void);

/* The name of a file that should be put in WEB_ART, or null. */
WEB_API const char *web_missing_art(void);

/* See viewer/event.h. */
WEB_API void web_move(float x, float y);
WEB_API void web_leave(void);
WEB_API void web_button(int button, bool down, bool shift);
WEB_API void web_wheel(float notches);
WEB_API void web_key(int key, bool down, bool repeated, bool shift, bool control);
WEB_API void web_gamepad(float right, float ahead, float up, unsigned buttons);

/* Sets the label of a physical key, for the user's keyboard layout. */
WEB_API void web_name_key(int position, const char *printed);

/* Gives the viewer a session that has begun, and closes the previous one. */
void web_adopt(struct session *session);

/* Builds text to return to the page: begin gives a stream (or null), and end gives the text. */
FILE *web_begin_text(void);
const char *web_end_text(FILE *stream);

/* opening.c. See session/link.h for a link's form. It opens paused, at step 0. */
enum web_verdict { WEB_REFUSED, WEB_OPENED, WEB_HEAVY };
WEB_API enum web_verdict web_open(const char *link, bool ignores_cost);

/* Tries a link in a session of its own. */
WEB_API bool web_try_link(const char *link);

/* Whether a link's key is known. If not, web_message is the nearest known key, or empty. */
WEB_API bool web_knows_key(const char *key);

/* The link that restores what is set up now. */
WEB_API const char *web_link(void);

/* Runs a script. Until the first step, scripts add up as those of one command line do. */
WEB_API bool web_run(const char *path);

/* work.c. What the visitor has made, as a checkpoint: empty if only the camera has changed since
 * the link was opened. It may have changed when the revision has. */
WEB_API const char *web_work(void);
WEB_API double web_revision(void);
WEB_API double web_generation(void); /* as in struct session */
WEB_API bool web_is_from_link(void);
void web_note_baseline(void);

/* Restores a checkpoint from web_work. Its additions can be undone one by one. */
WEB_API bool web_restore(const char *path);

/* Resets to what the link created, or else to the scene's defaults. This can be undone. */
WEB_API bool web_start_over(void);

/* Makes the scene again, so that its files are read again. */
WEB_API bool web_reload(void);

/* Text that names every file which some scene, or its history, may yet read. */
WEB_API const char *web_files_in_use(void);

/* web_undo_to cancels a gesture, by undoing until web_changes is back to `changes`. */
WEB_API int web_changes(void);
WEB_API void web_undo_to(int changes);

/* commands.c */
WEB_API bool web_do(const char *line);
WEB_API bool web_play_preset(const char *name);
WEB_API bool web_step(int count);
WEB_API bool web_open_file(const char *path);
WEB_API bool web_set(const char *name, const char *value);
WEB_API void web_press(const char *key);
WEB_API bool web_record(bool on);

/* These write to WEB_SAVED. */
WEB_API bool web_save_settings(void);
WEB_API bool web_save_heights(void);
WEB_API const char *web_report(void);

/* state.c. As JSON, for the controls. */
WEB_API const char *web_state(void);

/* JSON helpers: write a string member and a trailing comma; spell a boolean. */
void web_write_text(FILE *stream, const char *key, const char *text);
const char *web_json_bool(bool value);

/* tools.c. Indices are into web_state's tools and knobs. A tool that saves writes to WEB_SAVED. */
void web_write_toolbox(FILE *stream, const struct scene *scene);
WEB_API bool web_choose_tool(int index);
WEB_API void web_turn_knob(int index, double value, bool held);
WEB_API bool web_set_caption(const char *text);

/* state.c. The value at a fraction of the way along a parameter's slider. */
WEB_API const char *web_slider_value(int param, float fraction);

#endif
