// The program's only C++: Dear ImGui behind the C interfaces in overlay.h and widgets.h.
#include "app/window/overlay.h"

#include "app/window/widgets.h"
#include "embed/embedded.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <backends/imgui_impl_opengl3.h>
#include <imgui.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <new>

struct overlay {
    GLFWwindow *window = nullptr;
    float density = 0; // pixels per unit of layout, which the font was made for
    double seconds = 0;
    bool has_symbols = false;
    bool escaping = false; // Esc is down, which gives up an edit or a list
    bool list_open = false;
    bool in_row = false;
    float list_width = 1;
    const char *tip = nullptr; // the row's
    char typed[4096] = "";     // in the field that is being edited
};

namespace
{

constexpr float margin = 10;
constexpr float font_size = 15;
constexpr float panel_width = 400, name_width = 132, reset_width = 28;
constexpr ImU32 label_colour = IM_COL32(168, 199, 235, 255),
                probe_colour = IM_COL32(255, 200, 70, 255);

overlay &current()
{
    return *static_cast<overlay *>(ImGui::GetIO().UserData);
}

// The font is made at the display's own density, so that it stays sharp.
void load_font(float density)
{
    ImGuiIO &io = ImGui::GetIO();
    io.Fonts->Clear();
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;
    config.SizePixels = 13 * std::round(density);
    // Latin, Greek and Cyrillic, for files' names, and the reset arrow.
    static const ImWchar letters[] = {0x20, 0x17F, 0x370, 0x45F, 0x21BA, 0x21BA, 0};
    const embedded_file *file = embedded_find(embedded_art, "DejaVuSans.ttf");
    current().has_symbols = file != nullptr;
    config.OversampleH = 2;
    if (file != nullptr)
        io.Fonts->AddFontFromMemoryTTF(const_cast<unsigned char *>(file->data),
                                       static_cast<int>(file->size), font_size * density, &config,
                                       letters);
    else
        io.Fonts->AddFontDefault(&config);
    io.FontGlobalScale = 1 / density;
    ImGui_ImplOpenGL3_DestroyDeviceObjects();
}

void begin_box(const char *name, ImVec2 place, ImVec2 pivot, float opacity)
{
    ImGui::SetNextWindowPos(place, ImGuiCond_Always, pivot);
    ImGui::SetNextWindowBgAlpha(opacity);
    ImGui::Begin(name, nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_AlwaysAutoResize |
                     ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoSavedSettings);
}

// Draws up to `most` lines as two columns, and returns the rest.
const char *draw_pairs(const char *text, int most)
{
    const char *const start = text;
    for (int column = 0; column < 2; column++) {
        ImGui::BeginGroup();
        ImGui::PushStyleColor(ImGuiCol_Text, column == 0 ? label_colour : IM_COL32_WHITE);
        text = start;
        for (int line = 0; line < most && *text != '\0'; line++) {
            const char *tab = strchr(text, '\t'), *end = strchr(text, '\n');
            if (tab == nullptr || end == nullptr)
                break;
            ImGui::TextUnformatted(column == 0 ? text : tab + 1, column == 0 ? tab : end);
            text = end + 1;
        }
        ImGui::PopStyleColor();
        ImGui::EndGroup();
        ImGui::SameLine(0, column == 0 ? 12 : 28);
    }
    return text;
}

// One column or two, whichever needs less shrinking to fit the window.
void draw_keys(const char *keys)
{
    const ImVec2 size = ImGui::GetIO().DisplaySize;
    const int lines = static_cast<int>(std::count(keys, strchr(keys, '\0'), '\n'));
    const float tall = static_cast<float>(lines + 3) * ImGui::GetTextLineHeightWithSpacing();
    const float wide = ImGui::CalcTextSize(keys).x * 1.3f + 4 * margin;
    const float single = std::min({size.x / wide, size.y / tall, 1.0f});
    const float twin = std::min({size.x / wide / 2, size.y / tall * 1.8f, 1.0f});
    const float scale = std::max({single, twin, 0.3f});

    begin_box("keys", {size.x / 2, size.y / 2}, {0.5f, 0.5f}, 0.9f);
    ImGui::SetWindowFontScale(scale);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 4 * scale});
    const char *rest = draw_pairs(keys, single >= twin ? lines : (lines + 1) / 2);
    if (*rest != '\0')
        draw_pairs(rest, lines);
    ImGui::PopStyleVar();
    ImGui::End();
}

void lay_out_panel(viewer *viewer, float width)
{
    const ImVec2 size = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({size.x - width, 0});
    ImGui::SetNextWindowSize({width, size.y});
    ImGui::SetNextWindowBgAlpha(1);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
    ImGui::Begin("panel", nullptr,
                 ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoSavedSettings | ImGuiWindowFlags_NoBringToFrontOnFocus);
    ImGui::PopStyleVar();
    panel_lay_out(viewer);
    ImGui::End();
}

void lay_out(const overlay_content &text)
{
    ImVec2 size = ImGui::GetIO().DisplaySize;
    if (text.panel != nullptr) {
        lay_out_panel(text.panel, std::min(panel_width, size.x));
        size.x -= static_cast<float>(overlay_panel_room(&current())) / current().density;
    }
    if (*text.keys != '\0') {
        draw_keys(text.keys);
    } else if (text.panel == nullptr || overlay_panel_room(&current()) > 0) {
        begin_box("status", {margin, margin}, {0, 0}, 0.6f);
        draw_pairs(text.status, 64);
        ImGui::End();
    }
    const char *message = *text.notice != '\0' ? text.notice : text.hint;
    if (*message != '\0') {
        begin_box("message", {size.x / 2, size.y - margin}, {0.5f, 1}, 0.75f);
        ImGui::PushTextWrapPos(size.x - 4 * margin);
        ImGui::TextUnformatted(message);
        ImGui::PopTextWrapPos();
        ImGui::End();
    }
}

void choose_style()
{
    ImGuiStyle &style = ImGui::GetStyle();
    style.WindowRounding = style.PopupRounding = 6;
    style.FrameRounding = style.GrabRounding = 4;
    style.WindowBorderSize = 0;
    style.DisabledAlpha = 1;
    style.WindowPadding = {10, 8};
    style.ItemSpacing = {6, 4};
    style.Colors[ImGuiCol_WindowBg] = {0.02f, 0.04f, 0.08f, 1};
    style.Colors[ImGuiCol_PopupBg] = {0.07f, 0.11f, 0.18f, 1};
    style.Colors[ImGuiCol_FrameBg] = {0.11f, 0.17f, 0.27f, 1};
    style.Colors[ImGuiCol_Button] = {0.15f, 0.27f, 0.44f, 1};
    style.Colors[ImGuiCol_PlotLines] = ImGui::ColorConvertU32ToFloat4(probe_colour);
}

// The keys that a text field needs.
const struct {
    int glfw;
    ImGuiKey imgui;
} editing_keys[] = {{GLFW_KEY_LEFT, ImGuiKey_LeftArrow},
                    {GLFW_KEY_RIGHT, ImGuiKey_RightArrow},
                    {GLFW_KEY_HOME, ImGuiKey_Home},
                    {GLFW_KEY_END, ImGuiKey_End},
                    {GLFW_KEY_DELETE, ImGuiKey_Delete},
                    {GLFW_KEY_BACKSPACE, ImGuiKey_Backspace},
                    {GLFW_KEY_ENTER, ImGuiKey_Enter},
                    {GLFW_KEY_KP_ENTER, ImGuiKey_Enter},
                    {GLFW_KEY_ESCAPE, ImGuiKey_Escape},
                    {GLFW_KEY_TAB, ImGuiKey_Tab},
                    {GLFW_KEY_A, ImGuiKey_A},
                    {GLFW_KEY_C, ImGuiKey_C},
                    {GLFW_KEY_V, ImGuiKey_V},
                    {GLFW_KEY_X, ImGuiKey_X},
                    {GLFW_KEY_Z, ImGuiKey_Z}};

void hear_key(GLFWwindow *window, int key, bool down)
{
    ImGuiIO &io = ImGui::GetIO();
    current().escaping = key == GLFW_KEY_ESCAPE && down;
    const auto held = [window](int left, int right) {
        return glfwGetKey(window, left) == GLFW_PRESS || glfwGetKey(window, right) == GLFW_PRESS;
    };
    const bool control = held(GLFW_KEY_LEFT_CONTROL, GLFW_KEY_RIGHT_CONTROL),
               shift = held(GLFW_KEY_LEFT_SHIFT, GLFW_KEY_RIGHT_SHIFT),
               super = held(GLFW_KEY_LEFT_SUPER, GLFW_KEY_RIGHT_SUPER);
#if IMGUI_VERSION_NUM >= 18900
    io.ConfigInputTrickleEventQueue = false;
    io.AddKeyEvent(ImGuiMod_Ctrl, control);
    io.AddKeyEvent(ImGuiMod_Shift, shift);
    io.AddKeyEvent(ImGuiMod_Super, super);
    for (const auto &pair : editing_keys)
        if (pair.glfw == key)
            io.AddKeyEvent(pair.imgui, down);
#else
    io.KeyCtrl = control;
    io.KeyShift = shift;
    io.KeySuper = super;
    for (const auto &pair : editing_keys)
        if (pair.glfw == key)
            io.KeysDown[io.KeyMap[pair.imgui] = static_cast<int>(&pair - editing_keys)] = down;
#endif
}

void show_tip(const char *tip)
{
    if (tip == nullptr || !ImGui::IsItemHovered() || ImGui::IsAnyItemActive())
        return;
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(panel_width - 4 * margin);
    ImGui::TextUnformatted(tip);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

float width_of(float share)
{
    return std::max(
        (ImGui::GetContentRegionAvail().x - (current().in_row ? reset_width : 0)) * share, 1.0f);
}

void carry_on(float share)
{
    if (share < 1)
        ImGui::SameLine();
}

} // namespace

overlay *overlay_create(GLFWwindow *window)
{
    auto *made = new (std::nothrow) overlay;
    if (made == nullptr)
        return nullptr;
    made->window = window;
    ImGui::CreateContext();
    ImGuiIO &io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.UserData = made;
    io.ConfigInputTextCursorBlink = false; // a paused window doesn't redraw
#if IMGUI_VERSION_NUM < 19110
    io.GetClipboardTextFn = [](void * /*unused*/) { return glfwGetClipboardString(nullptr); };
    io.SetClipboardTextFn = [](void * /*unused*/, const char *text) {
        glfwSetClipboardString(nullptr, text);
    };
#endif
    choose_style();
    if (ImGui_ImplOpenGL3_Init("#version 330 core"))
        return made;
    ImGui::DestroyContext();
    delete made;
    return nullptr;
}

void overlay_destroy(overlay *overlay)
{
    if (overlay == nullptr)
        return;
    ImGui_ImplOpenGL3_Shutdown();
    ImGui::DestroyContext();
    delete overlay;
}

bool overlay_has_panel()
{
    return true;
}

int overlay_panel_room(const overlay *overlay)
{
    int width = 0, height = 0;
    glfwGetFramebufferSize(overlay->window, &width, &height);
    const int room = static_cast<int>(panel_width * overlay->density);
    return 2 * width >= 3 * room ? room : 0;
}

void overlay_update(overlay *overlay, const overlay_content *content)
{
    int width = 0, height = 0;
    float density = 1;
    glfwGetFramebufferSize(overlay->window, &width, &height);
    glfwGetWindowContentScale(overlay->window, &density, nullptr);
    density = std::min(std::max(density, 1.0f), 4.0f);
    if (overlay->density != density)
        load_font(density);
    overlay->density = density;

    ImGuiIO &io = ImGui::GetIO();
    io.DisplaySize = {static_cast<float>(std::max(width, 1)) / density,
                      static_cast<float>(std::max(height, 1)) / density};
    io.DisplayFramebufferScale = {density, density};
    ImGui_ImplOpenGL3_NewFrame();
    // A box takes its size from the layout before, and a paused window draws only once.
    for (int pass = 0; pass < 2; pass++) {
        const double now = glfwGetTime();
        io.DeltaTime = static_cast<float>(std::max(now - overlay->seconds, 1e-6));
        overlay->seconds = now;
        overlay->list_open = false;
        ImGui::NewFrame();
        lay_out(*content);
        ImGui::Render();
    }
}

void overlay_draw(overlay * /*overlay*/)
{
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

void overlay_hear(overlay *overlay, overlay_event event)
{
    ImGuiIO &io = ImGui::GetIO();
    switch (event.kind) {
    case OVERLAY_CURSOR:
        io.MousePos = {event.x * io.DisplaySize.x, event.y * io.DisplaySize.y};
        break;
    case OVERLAY_BUTTON:
        if (event.code < ImGuiMouseButton_COUNT)
            io.MouseDown[event.code] = event.down;
        break;
    case OVERLAY_WHEEL: io.MouseWheel += event.y; break;
    case OVERLAY_KEY: hear_key(overlay->window, event.code, event.down); break;
    case OVERLAY_CHARACTER: io.AddInputCharacter(static_cast<unsigned>(event.code)); break;
    }
}

bool overlay_wants_mouse(const overlay * /*overlay*/)
{
    return ImGui::GetIO().WantCaptureMouse;
}

bool overlay_wants_keys(const overlay *overlay)
{
    return ImGui::GetIO().WantTextInput || overlay->list_open;
}

void widget_heading(const char *text)
{
    ImGui::Spacing();
    ImGui::Separator();
    ImGui::PushStyleColor(ImGuiCol_Text, label_colour);
    ImGui::TextUnformatted(text);
    ImGui::PopStyleColor();
}

void widget_text(const char *text)
{
    ImGui::TextUnformatted(text);
}

void widget_begin_row(const char *name, const char *tip)
{
    ImGui::PushID(name);
    ImGui::BeginGroup();
    ImGui::AlignTextToFramePadding();
    ImGui::TextUnformatted(name);
    ImGui::SameLine(std::max(name_width - margin, ImGui::CalcTextSize(name).x + 4));
    ImGui::BeginGroup();
    current().in_row = true;
    current().tip = tip;
}

bool widget_end_row(bool changed)
{
    ImGui::EndGroup();
    ImGui::EndGroup();
    show_tip(current().tip);
    current().in_row = false;
    bool reset = false;
    if (changed) {
        ImGui::SameLine(ImGui::GetContentRegionMax().x - reset_width +
                        ImGui::GetStyle().ItemSpacing.x);
        reset =
            widget_button(current().has_symbols ? "\xE2\x86\xBA" : "<", "back to the default", 1);
    }
    ImGui::PopID();
    return reset;
}

bool widget_button(const char *text, const char *tip, float width)
{
    const float gaps = ImGui::GetStyle().ItemSpacing.x * (1 - width);
    const bool pressed = ImGui::Button(text, {width_of(width) - gaps, 0});
    show_tip(tip);
    carry_on(width);
    return pressed;
}

bool widget_check(const char *text, bool checked, size_t index)
{
    if (index % 2 == 1)
        ImGui::SameLine(110);
    return ImGui::Checkbox(text, &checked);
}

slider_state widget_slider(float *share, float width)
{
    ImGui::SetNextItemWidth(width_of(width));
    const bool moved = ImGui::SliderFloat(
        "##slider", share, 0, 1, "", ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat);
    const bool grabbed = ImGui::IsItemActivated();
    carry_on(width);
    return grabbed ? SLIDER_GRABBED : moved ? SLIDER_MOVED : SLIDER_STILL;
}

bool widget_field(char *text, size_t size)
{
    ImGui::SetNextItemWidth(width_of(1));
    if (ImGui::InputText("##field", text, size, ImGuiInputTextFlags_AutoSelectAll))
        std::snprintf(current().typed, sizeof current().typed, "%s", text);
    if (!ImGui::IsItemDeactivatedAfterEdit() || current().escaping)
        return false;
    std::snprintf(text, size, "%s", current().typed);
    return true;
}

bool widget_begin_list(const char *shown, float width)
{
    ImGui::SetNextItemWidth(width_of(width));
    const bool open = ImGui::BeginCombo("##list", shown, ImGuiComboFlags_HeightLargest);
    current().list_width = width;
    if (!open)
        carry_on(width);
    return open;
}

bool widget_option(const char *text, const char *tip, bool chosen)
{
    const bool picked = ImGui::Selectable(text, chosen);
    show_tip(tip);
    return picked;
}

void widget_end_list()
{
    current().list_open = true;
    if (current().escaping)
        ImGui::CloseCurrentPopup();
    ImGui::EndCombo();
    carry_on(current().list_width);
}

void widget_plot(const float *values, int count, int first, float range, const char *caption)
{
    ImGui::BeginDisabled(); // which leaves out its tooltip of raw indices
    ImGui::PlotLines("##plot", values, count, first, nullptr, -range, range, {width_of(1), 64});
    ImGui::EndDisabled();
    const ImVec2 low = ImGui::GetItemRectMin(), high = ImGui::GetItemRectMax();
    const float middle = (low.y + high.y) / 2;
    ImGui::GetWindowDrawList()->AddLine({low.x, middle}, {high.x, middle},
                                        IM_COL32(255, 255, 255, 40));
    ImGui::TextUnformatted(caption);
}

void widget_crosshairs(float x, float y)
{
    const ImVec2 size = ImGui::GetIO().DisplaySize, place = {x * size.x, y * size.y};
    ImDrawList *list = ImGui::GetBackgroundDrawList();
    for (const ImU32 colour : {IM_COL32(0, 0, 0, 160), probe_colour}) {
        const float thickness = colour == probe_colour ? 1.5f : 3.5f;
        list->AddLine({place.x - 8, place.y}, {place.x + 8, place.y}, colour, thickness);
        list->AddLine({place.x, place.y - 8}, {place.x, place.y + 8}, colour, thickness);
    }
}
