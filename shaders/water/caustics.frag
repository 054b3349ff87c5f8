in float area;
out vec4 colour;

// The sun is a disc, so no bundle of its rays comes to a point.
const float MIN_AREA = 0.13;

void main()
{
    colour = vec4(sqrt((1.0 + MIN_AREA * MIN_AREA) / (area * area + MIN_AREA * MIN_AREA)));
}
