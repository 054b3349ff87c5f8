// For blended sprites, which do their own depth test by reading the scene's depth.
uniform sampler2D depth_map;

// From a depth buffer value to metres along the camera's axis.
float linear_depth(float depth)
{
    return nearest * farthest / (farthest - depth * (farthest - nearest));
}

// How far the scene lies behind this fragment, in metres.
float depth_gap()
{
    return linear_depth(texelFetch(depth_map, ivec2(gl_FragCoord.xy), 0).r) - 1.0 / gl_FragCoord.w;
}
