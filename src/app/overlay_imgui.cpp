// The program's only C++: Dear ImGui behind the C interface in overlay.h.
#include "app/overlay.h"

#include "embed/embedded.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <backends/imgui_impl_opengl3.h>
#include <imgui.h>

#include <algorithm>
#include <cmath>
#include <new>

struct overlay {
    float density = 0; // pixels per unit of layout, which the font was made for
};

namespace
{

constexpr float margin = 10;
constexpr float font_size = 15;
constexpr ImU32 label_colour = IM_COL32(168, 199, 235, 255);

// The font is made at the display's own density, so that it stays sharp.
void load_font(float density)
{
    ImGuiIO &io = ImGui::GetIO();
    io.Fonts->Clear();
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;
    config.SizePixels = 13 * std::round(density);
    if (const embedded_file *file = embedded_find(embedded_art, "DejaVuSans.ttf"))
        io.Fonts->AddFontFromMemoryTTF(const_cast<unsigned char *>(file->data),
                                       static_cast<int>(file->size), font_size * density, &config);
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

void lay_out(const overlay_text &text)
{
    const ImVec2 size = ImGui::GetIO().DisplaySize;
    if (*text.keys != '\0') {
        draw_keys(text.keys);
    } else {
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

} // namespace

overlay *overlay_create(GLFWwindow * /*window*/)
{
    auto *made = new (std::nothrow) overlay;
    if (made == nullptr)
        return nullptr;
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGuiStyle &style = ImGui::GetStyle();
    style.WindowRounding = 6;
    style.WindowBorderSize = 0;
    style.WindowPadding = {10, 8};
    style.Colors[ImGuiCol_WindowBg] = {0.02f, 0.04f, 0.08f, 1};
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

void overlay_draw(overlay *overlay, GLFWwindow *window, const overlay_text *text)
{
    int width = 0, height = 0;
    float density = 1;
    glfwGetFramebufferSize(window, &width, &height);
    glfwGetWindowContentScale(window, &density, nullptr);
    density = std::min(std::max(density, 1.0f), 4.0f);
    if (overlay == nullptr || width <= 0 || height <= 0)
        return;
    if (overlay->density != density)
        load_font(density);
    overlay->density = density;

    ImGuiIO &io = ImGui::GetIO();
    io.DisplaySize = {static_cast<float>(width) / density, static_cast<float>(height) / density};
    io.DisplayFramebufferScale = {density, density};
    ImGui_ImplOpenGL3_NewFrame();
    // A box takes its size from the layout before, and a paused window draws only once.
    for (int pass = 0; pass < 2; pass++) {
        ImGui::NewFrame();
        lay_out(*text);
        ImGui::Render();
    }
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}
