// The overlay in Dear ImGui: its font, its boxes of text, and the panel's frame.
#include "app/desktop/imgui_state.hpp"
#include "app/desktop/widgets.h"
#include "embed/embedded.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <backends/imgui_impl_opengl3.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <new>

namespace
{

constexpr float margin = 10;
constexpr float font_size = 15;
constexpr float max_panel_width = 400;

void add_font(float density)
{
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;
    config.OversampleH = 2;
    // Latin, Greek and Cyrillic, for files' names, and the reset arrow.
    static const ImWchar glyph_ranges[] = {0x20, 0x17F, 0x370, 0x45F, 0x21BA, 0x21BA, 0};
    const embedded_file *file = embedded_find(embedded_art, "DejaVuSans.ttf");
    current().has_symbols = file != nullptr;
    config.SizePixels = file != nullptr ? font_size * density : 13 * std::round(density);
    if (file != nullptr)
        ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<unsigned char *>(file->data),
                                                   static_cast<int>(file->size), config.SizePixels,
                                                   &config, glyph_ranges);
    else
        ImGui::GetIO().Fonts->AddFontDefault(&config);
}

// Glyphs are rasterised at the display's density, so that they stay sharp.
void fit_font(overlay &overlay, float density)
{
    const bool first = overlay.density == 0;
#if IMGUI_VERSION_NUM >= 19200 // which rescales fonts itself, from DisplayFramebufferScale
    if (first)
        add_font(1);
#else
    ImGui::GetIO().Fonts->Clear();
    add_font(density);
    ImGui::GetIO().FontGlobalScale = 1 / density;
    // Only the texture: ImGui 1.86 would go on writing to vertex buffers that were made anew as if
    // they still had their old size.
    if (!first) {
        ImGui_ImplOpenGL3_DestroyFontsTexture();
        ImGui_ImplOpenGL3_CreateFontsTexture();
    }
#endif
    overlay.density = density;
}

void use_clipboard()
{
#if IMGUI_VERSION_NUM >= 19110
    ImGuiPlatformIO &io = ImGui::GetPlatformIO();
    io.Platform_GetClipboardTextFn = [](ImGuiContext * /*unused*/) {
        return glfwGetClipboardString(nullptr);
    };
    io.Platform_SetClipboardTextFn = [](ImGuiContext * /*unused*/, const char *text) {
        glfwSetClipboardString(nullptr, text);
    };
#else
    ImGuiIO &io = ImGui::GetIO();
    io.GetClipboardTextFn = [](void * /*unused*/) { return glfwGetClipboardString(nullptr); };
    io.SetClipboardTextFn = [](void * /*unused*/, const char *text) {
        glfwSetClipboardString(nullptr, text);
    };
#endif
}

void begin_box(const char *name, ImVec2 position, ImVec2 pivot, float opacity)
{
    ImGui::SetNextWindowPos(position, ImGuiCond_Always, pivot);
    ImGui::SetNextWindowBgAlpha(opacity);
    ImGui::Begin(name, nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_AlwaysAutoResize |
                     ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoSavedSettings);
}

// Draws up to `maximum` lines as two columns, and returns the rest.
const char *draw_pairs(const char *text, int maximum)
{
    const char *const start = text;
    for (int column = 0; column < 2; column++) {
        ImGui::BeginGroup();
        ImGui::PushStyleColor(ImGuiCol_Text, column == 0 ? label_colour : IM_COL32_WHITE);
        text = start;
        for (int line = 0; line < maximum && *text != '\0'; line++) {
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
void draw_keys(const char *keys, ImVec2 size)
{
    const int lines = static_cast<int>(std::count(keys, keys + strlen(keys), '\n'));
    const float text_height = static_cast<float>(lines + 3) * ImGui::GetTextLineHeightWithSpacing();
    const float text_width = ImGui::CalcTextSize(keys).x * 1.3f + 4 * margin;
    const float one_column_scale = std::min({size.x / text_width, size.y / text_height, 1.0f});
    const float two_column_scale =
        std::min({size.x / text_width / 2, size.y / text_height * 1.8f, 1.0f});
    const float scale = std::max({one_column_scale, two_column_scale, 0.3f});

    begin_box("keys", {size.x / 2, size.y / 2}, {0.5f, 0.5f}, 0.9f);
    ImGui::SetWindowFontScale(scale);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 4 * scale});
    const char *rest =
        draw_pairs(keys, one_column_scale >= two_column_scale ? lines : (lines + 1) / 2);
    if (*rest != '\0')
        draw_pairs(rest, lines);
    ImGui::PopStyleVar();
    ImGui::End();
}

void lay_out_panel(desktop *desktop, float width)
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
    ImGui::SetWindowFontScale(std::min(std::max(width / 230, 0.7f), 1.0f));
    panel_lay_out(desktop);
    ImGui::End();
}

void lay_out_bar(desktop *desktop, float width)
{
    constexpr float full_scale_width = 760;
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize({width, std::max(current().bar_height, 1.0f)});
    ImGui::SetNextWindowBgAlpha(1);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
    ImGui::Begin("bar", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoScrollWithMouse | ImGuiWindowFlags_NoSavedSettings |
                     ImGuiWindowFlags_NoBringToFrontOnFocus);
    ImGui::PopStyleVar();
    ImGui::SetWindowFontScale(std::min(std::max(width / full_scale_width, 0.6f), 1.0f));
    toolbar_lay_out(desktop);
    current().bar_height = std::ceil(ImGui::GetCursorPosY() + 4);
    ImGui::End();
}

void lay_out(const overlay_content &text)
{
    ImVec2 size = ImGui::GetIO().DisplaySize;
    if (text.panel != nullptr) {
        const float width = static_cast<float>(overlay_panel_width(&current())) / current().density;
        lay_out_panel(text.panel, width);
        size.x -= width;
    }
    if (text.bar != nullptr)
        lay_out_bar(text.bar, size.x);
    if (*text.keys != '\0') {
        draw_keys(text.keys, size);
    } else if (*text.status != '\0') {
        begin_box("status", {margin, margin + (text.bar != nullptr ? current().bar_height : 0)},
                  {0, 0}, 0.6f);
        draw_pairs(text.status, 64);
        ImGui::End();
    }
    const char *message = text.message;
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
    style.WindowPadding = {10, 8};
    style.ItemSpacing = {6, 4};
    style.Colors[ImGuiCol_WindowBg] = {0.02f, 0.04f, 0.08f, 1};
    style.Colors[ImGuiCol_PopupBg] = {0.07f, 0.11f, 0.18f, 1};
    style.Colors[ImGuiCol_FrameBg] = {0.11f, 0.17f, 0.27f, 1};
    style.Colors[ImGuiCol_Button] = {0.15f, 0.27f, 0.44f, 1};
    style.Colors[ImGuiCol_Header] = {0.06f, 0.10f, 0.17f, 1};
    style.Colors[ImGuiCol_TextDisabled] = {0.58f, 0.65f, 0.74f, 1};
    style.Colors[ImGuiCol_Separator] = {0.15f, 0.22f, 0.33f, 1};
    style.ScrollbarSize = 10;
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

void handle_key(GLFWwindow *window, int key, bool down)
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
    use_clipboard();
    choose_style();
    const bool is_es = glfwGetWindowAttrib(window, GLFW_CLIENT_API) == GLFW_OPENGL_ES_API;
    if (ImGui_ImplOpenGL3_Init(is_es ? "#version 300 es" : "#version 330 core"))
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

int overlay_panel_width(const overlay *overlay)
{
    int width = 0, height = 0;
    glfwGetFramebufferSize(overlay->window, &width, &height);
    return std::min(static_cast<int>(max_panel_width * overlay->density), width / 3);
}

int overlay_bar_height(const overlay *overlay)
{
    return static_cast<int>(overlay->bar_height * overlay->density);
}

float overlay_density(const overlay *overlay)
{
    return overlay->density;
}

void overlay_update(overlay *overlay, const overlay_content *content)
{
    int width = 0, height = 0;
    float density = 1;
    glfwGetFramebufferSize(overlay->window, &width, &height);
    glfwGetWindowContentScale(overlay->window, &density, nullptr);
    density = std::min(std::max(density, 1.0f), 4.0f);
    if (overlay->density != density)
        fit_font(*overlay, density);

    ImGuiIO &io = ImGui::GetIO();
    io.DisplaySize = {static_cast<float>(std::max(width, 1)) / density,
                      static_cast<float>(std::max(height, 1)) / density};
    io.DisplayFramebufferScale = {density, density};
    ImGui_ImplOpenGL3_NewFrame();
    // Two passes: ImGui auto-sizes from the previous layout, and a paused window draws only once.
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

void overlay_handle_event(overlay *overlay, overlay_event event)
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
    case OVERLAY_KEY: handle_key(overlay->window, event.code, event.down); break;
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
