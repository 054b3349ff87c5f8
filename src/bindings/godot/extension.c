/* Registers the class TarnSimulation with Godot. */
#include "simulation.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_ARGUMENTS = 6, PROPERTY_USAGE_DEFAULT = 6, PROPERTY_USAGE_NIL_IS_VARIANT = 1 << 17 };
enum { NOTIFICATION_POSTINITIALIZE = 0 };

static GDExtensionInterfaceGetProcAddress find;
static GDExtensionClassLibraryPtr library;
static string_name class_name, parent_name;

#define GODOT(type, name) ((GDExtensionInterface##type)find(#name))

static const variant *get_error(struct simulation *self, struct call *call, const double *numbers)
{
    (void)numbers;
    return variant_of_text(call, self->error);
}

static const struct method own_methods[] = {{"get_error", "", get_error, true}, {0}};

static bool read_numbers(const struct method *method, struct call *call,
                         double numbers[MAX_ARGUMENTS])
{
    for (size_t i = 0; method->arguments[i]; i++) {
        if (method->arguments[i] != 'v' &&
            !variant_read(call, call->arguments[i], "a number", TYPE(FLOAT), &numbers[i]))
            return false;
        if (!isfinite(numbers[i]) ||
            (method->arguments[i] == 'i' &&
             (fabs(numbers[i]) > INT32_MAX || numbers[i] != floor(numbers[i]))))
            return call_fail(call, "argument %d of %s is %g", (int)i + 1, method->name, numbers[i]);
    }
    return true;
}

static void call_method(void *data, GDExtensionClassInstancePtr instance,
                        const GDExtensionConstVariantPtr *arguments, GDExtensionInt count,
                        GDExtensionVariantPtr result, GDExtensionCallError *error)
{
    const struct method *method = data;
    struct simulation *self = instance;
    const int wanted = (int)strlen(method->arguments);
    if (count != wanted) {
        *error = (GDExtensionCallError){count < wanted ? GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS
                                                       : GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS,
                                        0, wanted};
        return;
    }
    char message[ERROR_SIZE] = "";
    double numbers[MAX_ARGUMENTS] = {0};
    struct call call;
    call.arguments = (const variant *const *)arguments;
    call.error = message;
    call.temporary_count = 0;
    const variant *value =
        (method->needs_no_water || self->water || call_fail(&call, "there is no water yet")) &&
                read_numbers(method, &call, numbers)
            ? method->run(self, &call, numbers)
            : NULL;
    if (value && !message[0])
        variant_copy(result, value);
    else
        memcpy(self->error, message, sizeof message);
    call_release(&call, 0);
}

/* Through a variant, which would count a reference, the new object would be freed. */
static void notify_postinitialize(GDExtensionObjectPtr object)
{
    const GDExtensionInt signature_hash = 4023243586;
    const string_name owner = static_name("Object"), name = static_name("notification");
    const GDExtensionConstTypePtr arguments[] = {&(int64_t){NOTIFICATION_POSTINITIALIZE},
                                                 &(GDExtensionBool){false}};
    GODOT(ObjectMethodBindPtrcall, object_method_bind_ptrcall)
    (GODOT(ClassdbGetMethodBind, classdb_get_method_bind)(&owner, &name, signature_hash), object,
     arguments, NULL);
}

static GDExtensionObjectPtr create_instance(void *data, GDExtensionBool notifies)
{
    (void)data;
    struct simulation *self = calloc(1, sizeof *self);
    GDExtensionObjectPtr object =
        self ? GODOT(ClassdbConstructObject2, classdb_construct_object2)(&parent_name) : NULL;
    if (object)
        GODOT(ObjectSetInstance, object_set_instance)(object, &class_name, self);
    else
        free(self);
    if (object && notifies)
        notify_postinitialize(object);
    return object;
}

static void free_instance(void *data, GDExtensionClassInstancePtr instance)
{
    (void)data;
    simulation_clear(instance);
    free(instance);
}

static void initialise(void *data, GDExtensionInitializationLevel level)
{
    (void)data;
    if (level != GDEXTENSION_INITIALIZATION_SCENE)
        return;
    class_name = static_name("TarnSimulation");
    parent_name = static_name("RefCounted");
    GODOT(ClassdbRegisterExtensionClass4, classdb_register_extension_class4)
    (library, &class_name, &parent_name,
     &(GDExtensionClassCreationInfo4){.is_exposed = true,
                                      .create_instance_func = create_instance,
                                      .free_instance_func = free_instance});
    string_name no_name = static_name("");
    void *no_hint;
    GODOT(StringNewWithUtf8Chars, string_new_with_utf8_chars)(&no_hint, "");
    GDExtensionPropertyInfo any = {
        TYPE(NIL), &no_name, &no_name,
        0,         &no_hint, PROPERTY_USAGE_DEFAULT | PROPERTY_USAGE_NIL_IS_VARIANT};
    const struct method *const tables[] = {own_methods, water_methods, floater_methods,
                                           drawing_methods};
    for (size_t i = 0; i < sizeof tables / sizeof(tables[0]); i++) {
        for (const struct method *method = tables[i]; method->name; method++) {
            string_name name = static_name(method->name);
            GODOT(ClassdbRegisterExtensionClassMethod, classdb_register_extension_class_method)
            (library, &class_name,
             &(GDExtensionClassMethodInfo){
                 &name, (void *)method, call_method, NULL,
                 GDEXTENSION_METHOD_FLAG_NORMAL | GDEXTENSION_METHOD_FLAG_VARARG, true, &any});
        }
    }
}

static void deinitialise(void *data, GDExtensionInitializationLevel level)
{
    (void)data;
    if (level == GDEXTENSION_INITIALIZATION_SCENE)
        GODOT(ClassdbUnregisterExtensionClass, classdb_unregister_extension_class)
    (library, &class_name);
}

#ifdef _WIN32
__declspec(dllexport)
#else
__attribute__((visibility("default")))
#endif
    GDExtensionBool
    tarn_godot_start(GDExtensionInterfaceGetProcAddress get_address,
                     GDExtensionClassLibraryPtr handle, GDExtensionInitialization *initialisation);

GDExtensionBool tarn_godot_start(GDExtensionInterfaceGetProcAddress get_address,
                                 GDExtensionClassLibraryPtr handle,
                                 GDExtensionInitialization *initialisation)
{
    find = get_address;
    library = handle;
    variants_load(find);
    *initialisation = (GDExtensionInitialization){GDEXTENSION_INITIALIZATION_SCENE, NULL,
                                                  initialise, deinitialise};
    return true;
}
