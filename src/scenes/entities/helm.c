/* Steering: the commands, and the keys that send them. */
#include "scenes/entities/entities.h"

static bool steer(struct scene *scene, const struct command *command, struct failure *failure)
{
    struct entities *entities = entities_of(scene);
    if (entities->vehicle_count == 0)
        return fail_usage(failure, "steer: there is no boat");
    struct entity *boat = &entities->items[entities->helm];
    boat->controls.throttle = argument(command, 0);
    boat->controls.rudder = argument(command, 1);
    boat->controls.until =
        command->count > 2
            ? scene->steps + (uint64_t)(argument(command, 2) * (float)scene->type->steps_per_second)
            : UINT64_MAX;
    return true;
}

static bool take_helm(struct scene *scene, const struct command *command, struct failure *failure)
{
    struct entities *entities = entities_of(scene);
    const size_t index = (size_t)argument(command, 0);
    if (index >= entities->vehicle_count)
        return fail_usage(failure, "vessel: there is no boat %zu; the %s has %zu, counted from 0",
                          index, scene->type->name, entities->vehicle_count);
    entities->helm = index;
    return true;
}

const struct command_spec steer_command = {
    "steer", "each from -1 to 1, with starboard positive; after SECONDS it cruises again",
    ARGUMENTS(NUMBER("THROTTLE", -1, 1), NUMBER("RUDDER", -1, 1), NUMBER("SECONDS", 0, 1e6)), 1,
    .apply = steer};

const struct command_spec vessel_command = {
    "vessel", "choose the vehicle to steer and follow; they count from 0",
    ARGUMENTS(INTEGER("BOAT", 0, MAX_VEHICLES - 1)), .apply = take_helm};

void helm_next_vehicle(const struct scene *scene, struct command_lines *lines)
{
    const struct entities *entities = const_entities_of(scene);
    if (entities->vehicle_count > 0 && entities->items[entities->helm].controls.until == UINT64_MAX)
        command_lines_add(lines, "steer 0 0 0");
    if (entities->vehicle_count > 0)
        command_lines_add(lines, "vessel %zu", (entities->helm + 1) % entities->vehicle_count);
}

bool has_vehicle(const struct scene *scene)
{
    return const_entities_of(scene)->vehicle_count > 0;
}

bool has_vehicles(const struct scene *scene)
{
    return const_entities_of(scene)->vehicle_count > 1;
}

void helm_follow_stick(const struct entities *entities, bool cruises, struct mouse mouse,
                       struct command_lines *lines)
{
    const enum role role = role_of(&entities->items[entities->helm]);
    if (entities->vehicle_count > 0 && role == ROLE_AIRCRAFT && mouse.stick.z != mouse.was_stick.z)
        command_lines_add(lines, "climb %.2f", mouse.stick.z);
    if (entities->vehicle_count == 0 ||
        (mouse.stick.x == mouse.was_stick.x && mouse.stick.y == mouse.was_stick.y))
        return;
    /* An aircraft hovers, and a turret holds still, until the user moves on. */
    if (role == ROLE_AIRCRAFT)
        command_lines_add(lines, "climb %.2f", mouse.stick.z);
    if (role != ROLE_BOAT) {
        command_lines_add(lines, "steer %.2f %.2f", mouse.stick.y, mouse.stick.x);
        return;
    }
    const float astern = -0.4f, centred = cruises ? CRUISING : 0,
                throttle = glm_lerp(centred, mouse.stick.y > 0 ? 1 : astern, fabsf(mouse.stick.y));
    if (mouse.stick.x != 0 || mouse.stick.y != 0)
        command_lines_add(lines, "steer %.2f %.2f", throttle, mouse.stick.x);
    else
        command_lines_add(lines, "steer %.2f 0 3", mouse.was_stick.y < 0 ? 0 : throttle);
}

void helm_status(const struct scene *scene, char *buffer, size_t size)
{
    const struct entities *entities = const_entities_of(scene);
    if (entities->vehicle_count > 0) {
        const struct entity *boat = &entities->items[entities->helm];
        const tarn_vec3 velocity = entity_state(entities, boat).velocity;
        text_append(buffer, size, "Vessel\t%s, %s\nSpeed\t%.1f m/s\n", entity_names[boat->kind],
                    is_steered(scene, boat) ? "steered" : "on its own",
                    hypotf(velocity.x, velocity.z));
    }
}
