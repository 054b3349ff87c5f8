// For what is blended over the picture, and hidden by reading its depth.
uniform sampler2D depth_map;

// Along the camera's axis.
float distance_of(float depth)
{
    return nearest * farthest / (farthest - depth * (farthest - nearest));
}

// How far behind this fragment the picture is.
float gap_behind()
{
    return distance_of(texelFetch(depth_map, ivec2(gl_FragCoord.xy), 0).r) - 1.0 / gl_FragCoord.w;
}
