// A ribbon of even width on screen, along a closed line of points in clip space.
const int POINTS = 48;
const float HALF_WIDTH = 0.007;

uniform vec4 points[POINTS];
uniform float aspect;

out float side;

vec2 on_screen(int index)
{
    vec4 point = points[index % POINTS];
    return point.xy / point.w * vec2(aspect, 1.0);
}

void main()
{
    int index = gl_VertexID / 2;
    side = float(gl_VertexID % 2) * 2.0 - 1.0;
    vec2 along = normalize(on_screen(index + 1) - on_screen(index + POINTS - 1) + 1e-9);
    vec2 point = on_screen(index) + vec2(-along.y, along.x) * side * HALF_WIDTH;
    gl_Position = vec4(point / vec2(aspect, 1.0), 0.0, 1.0);
}
