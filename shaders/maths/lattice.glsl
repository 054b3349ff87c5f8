// Maps lattice cells to world positions. Keep it in step with src/frame/bed.h.
uniform vec2 lattice_origin;
uniform vec2 lattice_cells;
uniform float cell_size;
uniform float margin;       // cells on each side, which grow wider outward
uniform float margin_bend;
uniform float lattice_reach; // cells drawn past the edge: the margin, or out to the horizon

vec2 nearest_cell(vec2 cell)
{
    return clamp(cell, vec2(0.0), lattice_cells - 1.0);
}

vec2 clamp_to_reach(vec2 cell)
{
    return clamp(cell, vec2(-lattice_reach), lattice_cells - 1.0 + lattice_reach);
}

vec2 cell_position(vec2 cell)
{
    const float DOUBLING_CELLS = 32.0, HORIZON_TERM = 0.01, BEND_START = 120.0, BEND_END = 600.0;
    vec2 inside = nearest_cell(cell), past = clamp_to_reach(cell) - inside;
    vec2 square = margin > 0.0 ? past * past / (DOUBLING_CELLS * DOUBLING_CELLS) : vec2(0.0);
    vec2 beyond = past * (1.0 + square + HORIZON_TERM * square * square * square * square);
    float along = abs(beyond.x);
    beyond.y += margin_bend * beyond.x * along / (BEND_START + along * (1.0 + along / BEND_END));
    return lattice_origin + (inside + beyond) * cell_size;
}
