// A frame_perspective. Pixels run from the frame's top left.
uniform vec2 middle;
uniform float focal_length;
uniform float eye_height;
uniform vec3 right, ahead, down;
uniform vec2 frame_size;
