// The water's edge, for the patterns that follow it.
uniform sampler2D edge_field;
uniform vec4 to_edge_field;

const vec3 COPING = vec3(0.70, 0.65, 0.56);

struct Edge {
    float distance; // positive over water
    vec2 inward;
    float straight;
};

Edge edge_near(vec2 xz)
{
    vec2 at = xz * to_edge_field.xy + to_edge_field.zw;
    vec4 stored = textureLod(edge_field, at, 0.0);
    return Edge(stored.x - length(max(abs(at - 0.5) - 0.5, 0.0) / to_edge_field.xy), stored.yz, stored.w);
}
