// A flow's two fields, for the vertex and fragment stages. Include it after bed.glsl.
uniform sampler2DArray flow_map;
uniform float sea_depth;
uniform float flow_floor;
uniform float visible_depth;
uniform float flow_cycles;

// Whether the surf's breakers throw lips, which need fine triangles.
#define CURLS (FLOW == 1 && CASCADES > 0 && QUALITY == 2 && SUBMERGED == 0 && BED == 1)

// The velocity, foam and depth.
vec4 flow_current_at(vec2 cell)
{
    return textureLod(flow_map, vec3((cell + 0.5) / lattice_cells, 0.0), 0.0);
}

// Slopes, dampness, and turbulence or exposure.
vec4 flow_surface_at(vec2 cell)
{
    return textureLod(flow_map, vec3((cell + 0.5) / lattice_cells, 1.0), 0.0);
}

// A beach with no cascades blends into open water in its west margin. Returns the blend, from 0 to 1.
float beach_offshore(vec2 cell)
{
    const float TRANSITION_CELLS = 24.0;
    return sea_depth > 0.0 ? smoothstep(0.0, TRANSITION_CELLS, -cell.x) : 0.0;
}

float beach_depth(vec4 relief)
{
    return sea_depth - relief.z;
}
