/* What a boat's crew does with its engine, rudder and sails. The library works out the rest. */
#include "scenes/entities/entities.h"

/* All tuned for handling. */
static const float governor_gain = 1.6f,
                   governor_reset = 0.9f; /* for an error of the top speed; 1/s */
static const float astern_power = 0.6f;
static const float max_rudder = 0.6f, max_outboard = 0.45f; /* radians */
static const float max_yaw_rate = 1, max_lateral_acceleration = 6.5f;
static const float rudder_gain = 1.6f; /* radians for an error of 1 rad/s in the yaw rate */
static const float helm_reset = 1.2f,
                   max_standing_helm = 0.2f; /* its integral, which holds a course */
static const float full_rudder_speed = 6;    /* m/s, over which less rudder is needed */
static const float min_sailing_wind = 2;     /* m/s: in less, a sailing boat starts its engine */
static const float steerage_way = 0.9f;      /* m/s, which that also gives it to get out of irons */
static const float angle_of_attack = 0.22f, min_sheet = 0.1f, max_sheet = 1.4f;
static const float full_sail_wind = 12; /* m/s of apparent wind, over which it reefs */
static const float easing_heel = 0.16f; /* the sine at which it starts to ease the sheets */
static const float boom_smoothing = 0.08f, reef_smoothing = 0.02f; /* per step */
static const float step_seconds = 1.0f / 60;

static bool has_sails(const struct entity *boat)
{
    return designs[boat->kind].parts[0].kind == PART_SAIL;
}

bool boat_is_sailing(const struct entity *boat, const tarn_water *water)
{
    return has_sails(boat) &&
           glms_vec3_norm(from_library(tarn_water_wind(water))) >= min_sailing_wind;
}

float angle_to_wind(const tarn_water *water, float heading)
{
    const tarn_vec3 wind = tarn_water_wind(water);
    return remainderf(atan2f(-wind.x, -wind.z) - heading, 2 * GLM_PIf);
}

/* A PI governor with feedforward. With the throttle closed the engine idles, and the boat coasts.
 */
static void govern(struct entity *boat, float wanted, float speed)
{
    const float error = wanted - speed, step = step_seconds / designs[boat->kind].gear.response;
    const float demand =
        wanted == 0 ? 0 : 0.8f * wanted + governor_gain * error + boat->boat.correction;
    const float target = glm_clamp(demand, wanted < 0 ? -astern_power : 0, wanted > 0 ? 1 : 0);
    if (fabsf(demand - boat->boat.power) < 0.1f)
        boat->boat.correction += governor_reset * error * step_seconds;
    if (wanted == 0)
        boat->boat.correction = 0;
    boat->boat.power += glm_clamp(target - boat->boat.power, -3 * step, step);
}

/* The control asks for a curvature, and the helmsman puts on the rudder that holds it. A positive
 * angle turns the boat to port when it goes ahead. */
static float rudder_angle(struct entity *boat, float speed, float length)
{
    const float flow = speed + 2 * boat->boat.power,
                limit = fminf(max_yaw_rate, max_lateral_acceleration / (fabsf(speed) + 0.1f));
    const float wanted = -boat->controls.rudder *
                         glm_clamp(flow / (TURNING_RADIUS * length), -limit, limit),
                travel = designs[boat->kind].gear.is_outboard ? max_outboard : max_rudder;
    const float error = glm_clamp(flow, -1, 1) * (wanted - boat->before.spin.y);
    boat->boat.helm = glm_clamp(boat->boat.helm + helm_reset * error * step_seconds,
                                -max_standing_helm, max_standing_helm);
    const float angle =
        -0.6f * travel * boat->controls.rudder + rudder_gain * error + boat->boat.helm;
    return glm_clamp(angle * fminf(full_rudder_speed / (fabsf(speed) + 0.1f), 1), -travel, travel);
}

static void add_underwater_gear(const struct entity *boat, vec3s origin, float rudder,
                                tarn_rig *rig)
{
    const struct design *design = &designs[boat->kind];
    const struct gear *gear = &design->gear;
    const float stern = design->stations[0].z, bottom = design->stations[2].keel,
                shaft = fminf(0.6f * bottom, design->stations[0].keel) - 0.45f * gear->propeller,
                power =
                    boat->boat.power * fabsf(boat->boat.power) * gear->power / (float)design->hulls;
    for (int hull = 0; hull < design->hulls; hull++) {
        const vec3s keel =
            glms_vec3_add(origin, xyz(design->hull_spacing * ((float)hull - 0.5f), 0, 0));
        rig->foils[rig->foil_count++] = (tarn_foil){
            to_library(glms_vec3_add(keel, xyz(0, fminf(shaft, -gear->rudder.x / 2), stern))),
            {0, -gear->rudder.x, 0},
            {0, 0, -gear->rudder.y},
            rudder,
            true};
        rig->foils[rig->foil_count++] = (tarn_foil){
            to_library(glms_vec3_add(keel, xyz(0, bottom - gear->keel.x / 2, gear->keel_z))),
            {0, -gear->keel.x, 0},
            {0, 0, -gear->keel.y},
            0,
            true};
        /* An outboard's leg is ahead of its propeller, and so out of the slipstream. */
        const float swivel = gear->is_outboard ? rudder : 0,
                    ahead = gear->is_outboard ? -0.1f : gear->propeller;
        rig->propellers[rig->propeller_count++] =
            (tarn_propeller){to_library(glms_vec3_add(keel, xyz(0, shaft, stern + ahead))),
                             {-sinf(swivel), 0, cosf(swivel)},
                             gear->propeller,
                             power};
    }
}

/* `drive` is from 0, with the sheets let fly, to 1. The sails are the rig's first foils. */
static void trim_sails(const struct entities *entities, struct entity *boat, vec3s origin,
                       vec3s apparent_wind, float drive, tarn_rig *rig)
{
    const float heel = fabsf(glms_quat_rotatev(orientation_of(boat->before), GLMS_XUP).y),
                off_the_wind = atan2f(fabsf(apparent_wind.x), -apparent_wind.z),
                size = fminf(full_sail_wind / (glms_vec3_norm(apparent_wind) + 0.1f), 1);
    drive *= glm_clamp_zo(2 - heel / easing_heel);
    boat->boat.reef += reef_smoothing * (1 - size - boat->boat.reef);
    const float full = glm_clamp(off_the_wind - angle_of_attack, min_sheet, max_sheet),
                sheet = drive > 0 ? glm_lerp(fmaxf(off_the_wind, full), full, drive) : GLM_PIf,
                scale = 1 - boat->boat.reef;
    for (int i = 0; i < MAX_PARTS; i++) {
        const struct part *sail = &designs[boat->kind].parts[i];
        const float chord = (sail->luff.z == 0 ? 0.66f : 0.5f) * sail->reach * scale;
        const vec3s centre = glms_vec3_muladds(sail->luff, 0.4f * scale,
                                               glms_vec3_add(sail->hub, xyz(0, 0, -chord / 2)));
        rig->foils[rig->foil_count++] = (tarn_foil){to_library(glms_vec3_add(origin, centre)),
                                                    {0, sail->luff.y * scale, 0},
                                                    {0, 0, -chord},
                                                    sheet,
                                                    true,
                                                    true};
        const float angle =
            glm_clamp(tarn_body_foil_angle(entities->bodies, boat->id, i), -max_sheet, max_sheet);
        boat->boat.booms[i] += boom_smoothing * (angle - boat->boat.booms[i]);
    }
}

tarn_helm boat_drive(const struct entities *entities, struct entity *boat, const tarn_water *water,
                     tarn_vec3 current, float top_speed)
{
    const struct gear *gear = &designs[boat->kind].gear;
    const float throttle = boat->controls.throttle, rudder = boat->controls.rudder;
    top_speed = fminf(top_speed * gear->pace, TARN_BODY_MAX_SPEED);
    if (gear->power == 0)
        return (tarn_helm){throttle * top_speed, rudder};

    const tarn_body_state state = boat->before;
    const versors to_local_axes = glms_quat_conjugate(orientation_of(state));
    const vec3s velocity = from_library(state.velocity),
                origin =
                    glms_vec3_negate(from_library(tarn_shape_describe(boat->prefab->shape).centre));
    const vec3s way =
        glms_quat_rotatev(to_local_axes, glms_vec3_sub(velocity, from_library(current)));
    const float speed = way.z > fabsf(way.x) ? hypotf(way.x, way.z) : way.z;
    const bool is_sailing = boat_is_sailing(boat, water) && throttle > 0;
    const float steerage =
        speed < steerage_way && fabsf(rudder) > 0.2f ? 2 * steerage_way / top_speed : 0;
    govern(boat, is_sailing && !boat->boat.motor_sails ? steerage : throttle, speed / top_speed);
    boat->boat.motor_sails = false;

    tarn_rig rig = tarn_rig_default();
    if (has_sails(boat)) {
        /* It spills wind to keep to the speed that is asked for, but at full throttle it never
         * does. */
        const float drive = !is_sailing     ? 0
                            : throttle == 1 ? 1
                                            : glm_clamp_zo(0.7f + throttle * top_speed - speed);
        trim_sails(entities, boat, origin,
                   glms_quat_rotatev(to_local_axes,
                                     glms_vec3_sub(from_library(tarn_water_wind(water)), velocity)),
                   drive, &rig);
    }
    add_underwater_gear(boat, origin, rudder_angle(boat, speed, length_of(entities, boat->kind)),
                        &rig);
    rig.windage_area = to_library(gear->windage);
    rig.windage_centre =
        to_library(glms_vec3_add(origin, xyz(0, 0.6f * designs[boat->kind].seat.y, 0)));
    tarn_body_set_rig(entities->bodies, boat->id, &rig);
    return (tarn_helm){throttle * top_speed, rudder};
}
