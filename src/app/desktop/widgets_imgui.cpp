// The panel's widgets, in Dear ImGui.
#include "app/desktop/widgets.h"

#include "app/desktop/imgui_state.hpp"

#include <algorithm>
#include <cstdio>

namespace
{

constexpr float reset_width = 26, tip_width = 340, plot_height = 56;
constexpr float label_fraction = 0.42f; // of a row
constexpr float min_row_width = 290;    // below this, a label stands over its widgets
constexpr ImU32 probe_colour = IM_COL32(255, 200, 70, 255);

void show_tip(const char *tip)
{
    if (tip == nullptr || !ImGui::IsItemHovered() || ImGui::IsAnyItemActive())
        return;
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(std::min(tip_width, ImGui::GetIO().DisplaySize.x * 0.8f));
    ImGui::TextUnformatted(tip);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

float width_of(float fraction)
{
    return std::max(
        (ImGui::GetContentRegionAvail().x - (current().in_row ? reset_width : 0)) * fraction, 1.0f);
}

void continue_line(float fraction)
{
    if (fraction < 1)
        ImGui::SameLine();
}

} // namespace

bool widget_section(const char *title, bool open_at_first)
{
    ImGui::Spacing();
    ImGui::PushStyleColor(ImGuiCol_Text, label_colour);
    const bool open =
        ImGui::CollapsingHeader(title, open_at_first ? ImGuiTreeNodeFlags_DefaultOpen : 0);
    ImGui::PopStyleColor();
    return open;
}

void widget_rule()
{
    ImGui::Separator();
}

void widget_note(const char *text)
{
    ImGui::PushStyleColor(ImGuiCol_Text, ImGui::GetColorU32(ImGuiCol_TextDisabled));
    ImGui::PushTextWrapPos(0);
    ImGui::TextUnformatted(text);
    ImGui::PopTextWrapPos();
    ImGui::PopStyleColor();
}

void widget_begin_row(const char *name, const char *tip)
{
    const float width = ImGui::GetContentRegionAvail().x;
    const bool stacked = width < min_row_width;
    ImGui::PushID(name);
    ImGui::BeginGroup();
    if (!stacked)
        ImGui::AlignTextToFramePadding();
    ImGui::PushTextWrapPos(ImGui::GetCursorPosX() + (stacked ? width : width * label_fraction - 4));
    ImGui::TextUnformatted(name);
    ImGui::PopTextWrapPos();
    if (!stacked)
        ImGui::SameLine(width * label_fraction);
    ImGui::BeginGroup();
    current().in_row = true;
    current().tip = tip;
    current().row_top = ImGui::GetCursorPosY();
}

bool widget_end_row(bool changed)
{
    ImGui::EndGroup();
    ImGui::EndGroup();
    show_tip(current().tip);
    current().in_row = false;
    bool reset = false;
    if (changed) {
        const ImVec2 next = ImGui::GetCursorPos();
        const float gap = ImGui::GetStyle().ItemSpacing.y;
        ImGui::SetCursorPos(
            {next.x + ImGui::GetContentRegionAvail().x - reset_width + gap, current().row_top});
        reset =
            widget_button(current().has_symbols ? "\xE2\x86\xBA" : "<", "back to the default", 1);
        ImGui::SetCursorPosY(next.y - gap);
        ImGui::Dummy({0, 0});
    }
    ImGui::PopID();
    return reset;
}

bool widget_button(const char *text, const char *tip, float width)
{
    const float gaps = ImGui::GetStyle().ItemSpacing.x * (1 - width);
    const bool pressed = ImGui::Button(text, {width_of(width) - gaps, 0});
    show_tip(tip);
    continue_line(width);
    return pressed;
}

bool widget_check(const char *text, bool checked, size_t index)
{
    const float half = width_of(0.5f);
    if (index % 2 == 1 && half > 6 * ImGui::GetFontSize())
        ImGui::SameLine(half);
    return ImGui::Checkbox(text, &checked);
}

slider_state widget_slider(float *fraction, float width)
{
    ImGui::SetNextItemWidth(width_of(width));
    const bool moved =
        ImGui::SliderFloat("##slider", fraction, 0, 1, "",
                           ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat);
    const bool grabbed = ImGui::IsItemActivated();
    continue_line(width);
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
        continue_line(width);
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
    continue_line(current().list_width);
}

void widget_paragraph(const char *text)
{
    ImGui::PushTextWrapPos(0);
    ImGui::TextUnformatted(text);
    ImGui::PopTextWrapPos();
}

bool widget_switch(const char *text, const char *tip, bool on, bool enabled)
{
    ImGui::BeginDisabled(!enabled);
    ImGui::PushStyleColor(ImGuiCol_Button,
                          ImGui::GetColorU32(on ? ImGuiCol_ButtonActive : ImGuiCol_Button));
    const bool pressed = ImGui::Button(text);
    ImGui::PopStyleColor();
    ImGui::EndDisabled();
    show_tip(tip);
    ImGui::SameLine();
    return pressed;
}

bool widget_begin_menu(const char *name, const char *shown, bool on)
{
    ImGui::PushID(name);
    ImGui::PushStyleColor(ImGuiCol_FrameBg,
                          ImGui::GetColorU32(on ? ImGuiCol_ButtonActive : ImGuiCol_Button));
    ImGui::SetNextItemWidth(8.5f * ImGui::GetFontSize());
    const bool open = ImGui::BeginCombo("##menu", shown, ImGuiComboFlags_HeightLargest);
    ImGui::PopStyleColor();
    if (!open) {
        ImGui::PopID();
        ImGui::SameLine();
    }
    return open;
}

void widget_end_menu()
{
    current().list_width = 0;
    widget_end_list();
    ImGui::PopID();
}

slider_state widget_knob(const char *name, const char *text, float *fraction, size_t count)
{
    const float line = ImGui::GetWindowWidth() - 2 * ImGui::GetStyle().WindowPadding.x,
                width = std::min(line / static_cast<float>(count) - ImGui::GetStyle().ItemSpacing.x,
                                 15 * ImGui::GetFontSize());
    ImGui::PushID(name);
    const slider_state state = widget_slider(fraction, width / width_of(1));
    ImGui::PopID();
    const ImVec2 low = ImGui::GetItemRectMin();
    ImGui::GetWindowDrawList()->AddText({low.x + 6, low.y + ImGui::GetStyle().FramePadding.y},
                                        IM_COL32_WHITE, text);
    return state;
}

void widget_end_line(const char *note)
{
    ImGui::AlignTextToFramePadding();
    ImGui::PushStyleColor(ImGuiCol_Text, ImGui::GetColorU32(ImGuiCol_TextDisabled));
    ImGui::TextUnformatted(ImGui::CalcTextSize(note).x <= ImGui::GetContentRegionAvail().x ? note
                                                                                           : "");
    ImGui::PopStyleColor();
}

void widget_plot(const float *values, int count, int capacity, float range, const char *caption,
                 const char *tip)
{
    ImGui::Dummy({width_of(1), plot_height});
    show_tip(tip);
    const ImVec2 low = ImGui::GetItemRectMin(), high = ImGui::GetItemRectMax();
    const float middle = (low.y + high.y) / 2,
                sample_spacing = (high.x - low.x) / static_cast<float>(capacity);
    ImDrawList *list = ImGui::GetWindowDrawList();
    list->AddRectFilled(low, high, ImGui::GetColorU32(ImGuiCol_FrameBg), 4);
    for (int i = 0; i < count; i++)
        list->PathLineTo({high.x - static_cast<float>(count - i) * sample_spacing,
                          middle - values[i] / range * plot_height / 2});
    list->PathStroke(probe_colour, 0, 1.5f);
    widget_note(caption);
}

void widget_crosshairs(float x, float y)
{
    const ImVec2 size = ImGui::GetIO().DisplaySize, position = {x * size.x, y * size.y};
    ImDrawList *list = ImGui::GetBackgroundDrawList();
    for (const ImU32 colour : {IM_COL32(0, 0, 0, 160), probe_colour}) {
        const float thickness = colour == probe_colour ? 1.5f : 3.5f;
        list->AddLine({position.x - 8, position.y}, {position.x + 8, position.y}, colour,
                      thickness);
        list->AddLine({position.x, position.y - 8}, {position.x, position.y + 8}, colour,
                      thickness);
    }
}
