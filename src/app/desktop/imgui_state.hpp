// What the overlay and its widgets share. They are the program's only C++, because Dear ImGui is.
#ifndef TARN_APP_DESKTOP_IMGUI_STATE_HPP
#define TARN_APP_DESKTOP_IMGUI_STATE_HPP

#include "app/desktop/overlay.h"

#include <imgui.h>

struct overlay {
    GLFWwindow *window = nullptr;
    float density = 0; // pixels per unit of layout, which the font was made for
    double seconds = 0;
    bool has_symbols = false;
    bool escaping = false; // Esc is down, which cancels an edit or closes a list
    bool list_open = false;
    bool in_row = false;
    float row_top = 0; // where its widgets start
    float list_width = 1;
    float bar_height = 0;
    const char *tip = nullptr; // the row's
    char typed[4096] = "";     // in the field that is being edited
};

constexpr ImU32 label_colour = IM_COL32(168, 199, 235, 255);

inline overlay &current()
{
    return *static_cast<overlay *>(ImGui::GetIO().UserData);
}

#endif
