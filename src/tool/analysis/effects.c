#include "tool/analysis/effects.h"

#include "tool/analysis/launch_code.h"
#include "tool/code/reach.h"
#include "tool/support/text.h"

// Functions, selectors and classes. A name that ends in * is a prefix.
static const char *const signs[ACTIVITY_COUNT] = {
    [ACTIVITY_FILES] =
        "open open64 openat fopen* opendir* stat stat$* stat64 lstat* access mkdir unlink rename "
        "readlink realpath* getattrlist sqlite3_open* CFPreferences* SecItem* NSFileManager "
        "NSFileHandle NSUserDefaults initWithContentsOf* dataWithContentsOf* stringWithContentsOf* "
        "dictionaryWithContentsOf* arrayWithContentsOf* writeToFile* writeToURL* pathForResource* "
        "URLForResource* infoDictionary objectForInfoDictionaryKey:",
    [ACTIVITY_NETWORK] =
        "socket connect getaddrinfo gethostbyname SCNetworkReachability* CFSocketCreate* "
        "CFStreamCreatePairWithSocket* nw_connection_* nw_path_monitor_* curl_easy_* "
        "dataTaskWith* uploadTaskWith* downloadTaskWith* sendSynchronousRequest* "
        "sendAsynchronousRequest* connectionWithRequest*",
    [ACTIVITY_THREADS] =
        "pthread_create thrd_create _ZNSt6thread15_M_start_thread* dispatch_async dispatch_async_f "
        "dispatch_after* dispatch_apply* dispatch_barrier_async* dispatch_group_async* "
        "detachNewThread* initWithTarget:selector:object: performSelectorInBackground* "
        "addOperation*",
    [ACTIVITY_DLOPEN] = "dlopen dlmopen CFBundleLoadExecutable* loadAndReturnError:",
    [ACTIVITY_CLASS_LIST] =
        "objc_getClassList objc_copyClassList objc_copyClassNames* objc_enumerateClasses",
};

struct reader {
    string_vector signs[ACTIVITY_COUNT];
    struct table activities; // By name: its place in `signs`, or the table itself if it has none.
};

static bool matches(const char *name, const char *sign) {
    size_t length = strlen(sign);
    return sign[length - 1] == '*' ? strncmp(name, sign, length - 1) == 0 : same(name, sign);
}

static void note_name(struct reader *reader, struct effects *effects, const char *name) {
    void **known = table_place(&reader->activities, name);
    for (enum activity activity = 0; !*known && activity < ACTIVITY_COUNT; activity++)
        FOR_EACH (sign, reader->signs[activity])
            if (matches(name, sign))
                *known = &reader->signs[activity];
    if (!*known)
        *known = &reader->activities;
    for (enum activity activity = 0; activity < ACTIVITY_COUNT; activity++)
        if (*known == &reader->signs[activity] && !effects->evidence[activity])
            effects->evidence[activity] = name;
}

static void add_once(string_vector *list, struct table *seen, const char *name) {
    void **place = table_place(seen, name);
    if (!*place)
        APPEND(*list, *place = (void *)name);
}

static void read_effects(struct reader *reader, struct effects *effects, struct code_place start,
                         swizzle_vector swizzles) {
    struct table seen = {0};
    effects->is_read = true;
    function_vector reached = reach_from(start, effects, 0);
    FOR_EACH (function, reached) {
        FOR_EACH (name, function->deeds->outsiders)
            note_name(reader, effects, name);
        FOR_EACH (name, function->deeds->classes) {
            note_name(reader, effects, name);
            add_once(&effects->classes, &seen, name);
        }
    }
    FOR_EACH_ITEM (swizzle, swizzles)
        if (swizzle_was_reached(swizzle, effects))
            add_once(&effects->swizzles, &seen, swizzle->name);
}

struct effects *effects_of(struct study *study, step_vector steps) {
    struct reader reader = {0};
    for (enum activity activity = 0; activity < ACTIVITY_COUNT; activity++)
        reader.signs[activity] = split(signs[activity], " ");
    struct effects *effects = NEW_ARRAY(struct effects, steps.count);
    size_t next = 0;
    FOR_EACH (launch, study->launches) {
        swizzle_vector swizzles = launch_swizzles(study, launch);
        for (size_t end = next + launch->steps.count; next < end; next++) {
            struct step_facts step = steps.items[next];
            struct code_place start = place_in(code_of(study, launch), step.file, step.address);
            if (start.unit)
                read_effects(&reader, &effects[next], start, swizzles);
        }
    }
    return effects;
}
