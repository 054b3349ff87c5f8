/* Single scattering by air (Rayleigh) and aerosols (Mie), with absorption by ozone, marched through
 * a spherical atmosphere as Nishita and his colleagues did (1993). Higher orders are one isotropic
 * term, after Hillaire (2020). Lengths are in kilometres. */
#include "render/realistic/atmosphere.h"

enum { VIEW_STEPS = 20, SUN_STEPS = 12 };

static const float earth_radius = 6360, top_radius = 6440, cloud_height = 1.2f;
/* For about 615, 545 and 455 nm. The usual 680 nm misses ozone's band, and turns dusk magenta. */
static const vec3s rayleigh = {{7.2e-3f, 13.0e-3f, 29.5e-3f}};
static const vec3s ozone = {{1.9e-3f, 1.65e-3f, 0.12e-3f}};
static const float rayleigh_height = 8, aerosol_height = 1.2f;
static const float aerosol_albedo = 0.9f, aerosol_asymmetry = 0.76f;
static const vec3s ground_albedo = {{0.2f, 0.22f, 0.21f}};

/* A photograph's sky is brighter and bluer beside its ground than a meter finds, and the glare
 * round a low sun is held back, as by a graduated filter. These were chosen by eye. */
static const vec3s high_sky_gain = {{2.25f, 2.25f, 2.55f}}, low_sky_gain = {{1.42f, 1.08f, 1.22f}};
static const float sky_saturation = 1.25f, brightest_sky = 1.35f;

static const float noon_level = 0.72f; /* what auto_expose() measures at the sun's usual height */
static const float noon_gain = 1.72f;
static const float adaptation = 0.78f; /* 1 would make dusk as bright as day */

static const vec3s moonlight = {{0.10f, 0.135f, 0.22f}}, night_sky = {{0.006f, 0.012f, 0.032f}};

static float luminance(vec3s colour)
{
    return glms_dot(colour, (vec3s){{0.2126f, 0.7152f, 0.0722f}});
}

static vec3s beer_lambert(vec3s optical_depth)
{
    return (vec3s){{expf(-optical_depth.x), expf(-optical_depth.y), expf(-optical_depth.z)}};
}

struct air {
    vec3s molecules; /* scattering */
    float aerosols;  /* scattering */
    vec3s extinction;
};

/* Positions are relative to the earth's centre. */
static struct air air_at(vec3s position, float aerosols)
{
    const float ozone_peak_height = 25, ozone_half_width = 15;
    const float height = fmaxf(glms_vec3_norm(position) - earth_radius, 0);
    struct air air = {glms_vec3_scale(rayleigh, expf(-height / rayleigh_height)),
                      aerosols * expf(-height / aerosol_height)};
    air.extinction =
        glms_vec3_muladds(ozone, fmaxf(1 - fabsf(height - ozone_peak_height) / ozone_half_width, 0),
                          glms_vec3_adds(air.molecules, air.aerosols / aerosol_albedo));
    return air;
}

static float distance_to_top(vec3s position, vec3s ray)
{
    const float along = glms_dot(position, ray);
    return sqrtf(fmaxf(along * along - glms_vec3_norm2(position) + top_radius * top_radius, 0)) -
           along;
}

/* Steps lengthen with the distance, as the air thins. */
static float step_edge(int step, int steps, float length)
{
    return length * glm_pow2((float)step / (float)steps);
}

static vec3s transmittance(vec3s position, vec3s ray, float aerosols)
{
    /* The earth's shadow has a soft edge, as wide as the sun and refraction make it. */
    const float radius = glms_vec3_norm(position);
    const float dip = sqrtf(fmaxf(1 - glm_pow2(earth_radius / radius), 0));
    const float visibility =
        glm_smoothstep(-0.016f, 0.008f, glms_dot(position, ray) / radius + dip);
    const float length = distance_to_top(position, ray);
    vec3s optical_depth = GLMS_VEC3_ZERO;
    for (int i = 0; i < SUN_STEPS && visibility > 0; i++) {
        const float from = step_edge(i, SUN_STEPS, length),
                    to = step_edge(i + 1, SUN_STEPS, length);
        optical_depth = glms_vec3_muladds(
            air_at(glms_vec3_muladds(ray, (from + to) / 2, position), aerosols).extinction,
            to - from, optical_depth);
    }
    return glms_vec3_scale(beer_lambert(optical_depth), visibility);
}

struct scattered {
    vec3s single;    /* radiance, for a sun whose light is 1 */
    vec3s isotropic; /* radiance, for a uniform incident radiance of 1 all along the ray */
};

static struct scattered march(vec3s ray, vec3s sun, float aerosols)
{
    const float cosine = glms_dot(ray, sun), g = aerosol_asymmetry;
    /* The phase functions, times pi: Rayleigh's, and Henyey and Greenstein's. */
    const float air_phase = 3 * (1 + cosine * cosine) / 16;
    const float aerosol_phase = (1 - g * g) / (4 * powf(1 + g * g - 2 * g * cosine, 1.5f));
    const vec3s eye = {{0, earth_radius + 0.02f, 0}};
    const float length = distance_to_top(eye, ray);
    struct scattered sum = {0};
    vec3s view_transmittance = GLMS_VEC3_ONE;
    for (int i = 0; i < VIEW_STEPS; i++) {
        const float from = step_edge(i, VIEW_STEPS, length),
                    to = step_edge(i + 1, VIEW_STEPS, length);
        const vec3s position = glms_vec3_muladds(ray, (from + to) / 2, eye);
        const struct air air = air_at(position, aerosols);
        const vec3s next_transmittance = glms_vec3_mul(
            view_transmittance, beer_lambert(glms_vec3_scale(air.extinction, to - from)));
        const vec3s weight = glms_vec3_div(glms_vec3_sub(view_transmittance, next_transmittance),
                                           glms_vec3_adds(air.extinction, 1e-9f));
        const vec3s inscattering =
            glms_vec3_adds(glms_vec3_scale(air.molecules, air_phase), air.aerosols * aerosol_phase);
        sum.single = glms_vec3_muladd(glms_vec3_mul(weight, inscattering),
                                      transmittance(position, sun, aerosols), sum.single);
        sum.isotropic =
            glms_vec3_muladd(weight, glms_vec3_adds(air.molecules, air.aerosols), sum.isotropic);
        view_transmittance = next_transmittance;
    }
    return sum;
}

static float elevation_of(float row)
{
    return GLM_PI_2f * glm_pow2(glm_clamp_zo(row / (SKY_ELEVATIONS - 1)));
}

static float azimuth_of(float column)
{
    return GLM_PIf * glm_pow2(glm_clamp_zo(column / (SKY_AZIMUTHS - 1)));
}

/* Here the sun is toward +x. */
static vec3s ray_of(int row, int column)
{
    const float elevation = elevation_of((float)row), azimuth = azimuth_of((float)column);
    return (vec3s){
        {cosf(elevation) * cosf(azimuth), sinf(elevation), cosf(elevation) * sinf(azimuth)}};
}

/* The clear sky's light on a surface, whose normal lies in the sun's plane. */
static vec3s sky_irradiance(const struct atmosphere *atmosphere, vec3s normal)
{
    vec3s sum = GLMS_VEC3_ZERO;
    for (int j = 0; j < SKY_ELEVATIONS; j++) {
        const float band =
            sinf(elevation_of((float)j + 0.5f)) - sinf(elevation_of((float)j - 0.5f));
        for (int i = 0; i < SKY_AZIMUTHS; i++) {
            const float azimuth_span =
                2 * (azimuth_of((float)i + 0.5f) - azimuth_of((float)i - 0.5f));
            sum = glms_vec3_muladds(
                glms_vec3(atmosphere->clear_sky[j][i]),
                band * azimuth_span * fmaxf(glms_dot(ray_of(j, i), normal), 0) / GLM_PIf, sum);
        }
    }
    return sum;
}

static vec3s colour_grade(vec3s radiance, vec3s sun)
{
    const vec3s grey = glms_vec3_broadcast(luminance(radiance));
    const vec3s vivid = glms_vec3_muladds(glms_vec3_sub(radiance, grey), sky_saturation, grey);
    const vec3s tinted =
        glms_vec3_lerp(low_sky_gain, high_sky_gain, glm_smoothstep(0, 0.6f, sun.y));
    return glms_vec3_mul(glms_vec3_maxv(vivid, glms_vec3_scale(radiance, 0.7f)), tinted);
}

static void compute_clear_sky(struct atmosphere *atmosphere, vec3s sun, vec3s sunlight,
                              float aerosols)
{
    vec3s isotropic[SKY_ELEVATIONS];
    for (int j = 0; j < SKY_ELEVATIONS; j++) {
        for (int i = 0; i < SKY_AZIMUTHS; i++) {
            const struct scattered scattered = march(ray_of(j, i), sun, aerosols);
            atmosphere->clear_sky[j][i] = glms_vec4(scattered.single, 1);
            isotropic[j] = scattered.isotropic;
        }
    }
    /* Multiple scattering: the air is lit again by the sky above it and by the ground below. */
    const float ground_weight = 0.25f, sky_weight = 1.3f; /* tuned by eye */
    const vec3s single = sky_irradiance(atmosphere, GLMS_YUP);
    const vec3s ground =
        glms_vec3_mul(ground_albedo, glms_vec3_muladds(sunlight, fmaxf(sun.y, 0), single));
    const vec3s around =
        glms_vec3_muladds(ground, ground_weight, glms_vec3_scale(single, sky_weight));
    for (int j = 0; j < SKY_ELEVATIONS; j++) {
        for (int i = 0; i < SKY_AZIMUTHS; i++) {
            vec4s *sample = &atmosphere->clear_sky[j][i];
            *sample = glms_vec4(
                colour_grade(glms_vec3_muladd(isotropic[j], around, glms_vec3(*sample)), sun), 1);
        }
    }
}

/* Scales the clear sky to what the eye has adapted to, and returns that scale. */
static float auto_expose(struct atmosphere *atmosphere, vec3s sun, vec3s sunlight)
{
    const float level = luminance(sunlight) * (0.3f + 0.55f * fmaxf(sun.y, 0)) +
                        luminance(sky_irradiance(atmosphere, GLMS_YUP));
    const float gain = noon_gain * powf(noon_level / (level + 1e-3f), adaptation);
    for (int j = 0; j < SKY_ELEVATIONS; j++) {
        for (int i = 0; i < SKY_AZIMUTHS; i++) {
            vec4s *sample = &atmosphere->clear_sky[j][i];
            const vec3s radiance = glms_vec3_muladds(glms_vec3(*sample), gain, night_sky);
            const float glare = glms_vec3_max(radiance) / brightest_sky;
            *sample = glms_vec4(glms_vec3_scale(radiance, powf(1 + glare * glare, -0.42f)), 1);
        }
    }
    return gain;
}

/* Broken clouds are lit by the sun from the side. A closed layer is grey, with the light that
 * diffuses through it. */
static void light_clouds(struct atmosphere *atmosphere, vec3s high_sunlight, float sun_height,
                         float overcast)
{
    const vec3s sky = sky_irradiance(atmosphere, GLMS_YUP);
    const vec3s all = glms_vec3_muladds(high_sunlight, 0.1f + 0.8f * sun_height, sky);
    const vec3s grey = glms_vec3_scale(
        glms_vec3_lerp(all, glms_vec3_scale((vec3s){{0.93f, 1, 1.12f}}, luminance(all)), 0.75f),
        0.62f);
    atmosphere->cloud_lit = glms_vec3_lerp(
        glms_vec3_muladds(high_sunlight, 0.42f + 0.45f * sun_height, glms_vec3_scale(sky, 0.9f)),
        glms_vec3_scale(grey, 1.3f), overcast);
    atmosphere->cloud_shaded =
        glms_vec3_lerp(glms_vec3_muladds(high_sunlight, 0.04f + 0.22f * sun_height, sky),
                       glms_vec3_scale(grey, 0.68f), overcast);
}

static void average_sky(struct atmosphere *atmosphere, float clouds, float overcast)
{
    enum { LOW_ROW = 4, SIDE_COLUMN = 16, SUNWARD_COLUMN = 6 }; /* 1.5, 87 and 12 degrees */
    const vec3s cloud = glms_vec3_center(atmosphere->cloud_lit, atmosphere->cloud_shaded);
    const vec3s half_cloud = glms_vec3_scale(cloud, 0.5f), far_cloud = glms_vec3_scale(cloud, 0.9f);
    const float cover = clouds * (0.6f + 0.4f * clouds);
    atmosphere->ambient_up = glms_vec3_lerp(sky_irradiance(atmosphere, GLMS_YUP), cloud, cover);
    atmosphere->ambient_down =
        glms_vec3_mul(ground_albedo, glms_vec3_muladds(atmosphere->key_light, atmosphere->key.y,
                                                       atmosphere->ambient_up));
    atmosphere->ambient_toward =
        glms_vec3_muladds(atmosphere->ambient_down, 0.5f,
                          glms_vec3_lerp(sky_irradiance(atmosphere, GLMS_XUP), half_cloud, cover));
    atmosphere->ambient_away = glms_vec3_muladds(
        atmosphere->ambient_down, 0.5f,
        glms_vec3_lerp(sky_irradiance(atmosphere, glms_vec3_negate(GLMS_XUP)), half_cloud, cover));

    const vec4s *low = atmosphere->clear_sky[LOW_ROW];
    atmosphere->zenith =
        glms_vec3_lerp(glms_vec3(atmosphere->clear_sky[SKY_ELEVATIONS * 2 / 3][SIDE_COLUMN]), cloud,
                       cover * cover);
    atmosphere->horizon_toward =
        glms_vec3_lerp(glms_vec3(low[SUNWARD_COLUMN]), far_cloud, overcast);
    atmosphere->horizon_side = glms_vec3_lerp(glms_vec3(low[SIDE_COLUMN]), far_cloud, overcast);
    atmosphere->horizon_away =
        glms_vec3_lerp(glms_vec3(low[SKY_AZIMUTHS - 1]), far_cloud, overcast);
}

/* Storm clouds are darkest overhead. Light comes in under their edge, and has lost some red. */
static void apply_gloom(struct atmosphere *atmosphere, float gloom)
{
    const vec3s overhead = glms_vec3_lerp(GLMS_VEC3_ONE, (vec3s){{0.34f, 0.42f, 0.48f}}, gloom),
                horizon = glms_vec3_lerp(GLMS_VEC3_ONE, (vec3s){{0.74f, 0.88f, 0.94f}}, gloom);
    vec3s *const low[6] = {&atmosphere->horizon_toward, &atmosphere->horizon_side,
                           &atmosphere->horizon_away,   &atmosphere->ambient_up,
                           &atmosphere->ambient_toward, &atmosphere->ambient_away};
    atmosphere->zenith = glms_vec3_mul(atmosphere->zenith, overhead);
    for (int i = 0; i < 6; i++)
        *low[i] = glms_vec3_scale(glms_vec3_mul(*low[i], horizon), i < 3 ? 1 - 0.3f * gloom : 1);
}

void atmosphere_compute(struct atmosphere *atmosphere, const struct frame_environment *environment)
{
    const float horizontal = hypotf(environment->sun.x, environment->sun.z);
    const vec3s sun = {{horizontal, environment->sun.y, 0}};
    const float aerosols = 0.006f * powf(40, environment->haze);
    const float overcast = fmaxf(glm_smoothstep(0.55f, 0.97f, environment->clouds),
                                 glm_smoothstep(0, 0.9f, environment->gloom));

    const vec3s sunlight = transmittance((vec3s){{0, earth_radius, 0}}, sun, aerosols);
    compute_clear_sky(atmosphere, sun, sunlight, aerosols);
    const float gain = auto_expose(atmosphere, sun, sunlight);
    light_clouds(
        atmosphere,
        glms_vec3_scale(transmittance((vec3s){{0, earth_radius + cloud_height, 0}}, sun, aerosols),
                        gain),
        fmaxf(sun.y, 0), overcast);

    /* The sun has faded to nothing before the moon, which stands opposite, begins to show. */
    const float night = glm_smoothstep(0.016f, 0.07f, -sun.y);
    const vec3s bearing = glms_normalize((vec3s){{environment->sun.x, 1e-6f, environment->sun.z}});
    const float key_height = night > 0 ? 0.7f : fmaxf(sun.y, 0.02f);
    atmosphere->key =
        glms_vec3_scale(bearing, (night > 0 ? -1.0f : 1.0f) * sqrtf(1 - key_height * key_height));
    atmosphere->key.y = key_height;
    atmosphere->key_light = glms_vec3_scale(night > 0 ? glms_vec3_scale(moonlight, night)
                                                      : glms_vec3_scale(sunlight, gain),
                                            1 - overcast);

    average_sky(atmosphere, environment->clouds, overcast);
    apply_gloom(atmosphere, environment->gloom);
    atmosphere->haze_density = powf(70, environment->haze) / 10000;
}
