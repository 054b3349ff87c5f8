// A vertex's place in a regular grid, from its index.
uniform int grid_stride;
uniform int grid_first_row;

vec2 grid_cell(int vertex)
{
    int row = vertex / grid_stride;
    return vec2(vertex - row * grid_stride, grid_first_row + row);
}
