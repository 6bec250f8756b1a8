// The two calls that each image's start object makes, and the start of the runtime itself.
#include "runtime/dispatch/send.h"
#include "runtime/dispatch/tagged.h"
#include "runtime/image/constructors.h"
#include "runtime/image/discover.h"
#include "runtime/image/fork.h"
#include "runtime/image/load.h"
#include "runtime/image/map.h"
#include "runtime/image/shuffle.h"
#include "runtime/image/unload.h"
#include "runtime/language/cxx.h"
#include "runtime/support/trace.h"

#include <sys/auxv.h>

// The first call comes from the runtime's own image, since every other image depends on it. libc
// works by then. Nothing here may use a class or a selector.
static void start_runtime(void) {
    options_read();
    trace_start();
    selectors_start();
    send_start();
    tagged_start();
    loads_start();
    shuffle_start();
    fork_start();
}

// The first constructor of a launch or a dlopen maps all the images that came with it, so every
// category is in place before any +load (R14).
static void map_arrivals(const struct image_note *caller, bool is_first) {
    if (is_tracing())
        trace_constructors();
    TRACE_SCOPE(TRACE_ARRIVAL, "", "");
    struct discovery found = discover_images(caller);
    cxx_runtime_find(found.cxx_library);
    map_images(found.images, is_first);
    free(found.images.items);
    free((void *)found.cxx_library);
}

void quince_loadImage(const struct image_note *note) {
    static bool has_started;
    bool is_first = !has_started;
    if (is_first) {
        has_started = true;
        start_runtime();
    }
    // A note of another version has no known slot. Discovery stops the process, and names the file.
    bool is_known =
        note->version >= IMAGE_NOTE_VERSION && note->version <= IMAGE_NOTE_VERSION_TABLE;
    if (!is_known || !LOAD_RELAXED(*note_slot(note)))
        map_arrivals(note, is_first);
    // The slot stays empty for a second start object in one image.
    const struct image *image = LOAD_RELAXED(*note_slot(note));
    if (!image)
        return;
    loads_run(image);
    if (is_tracing() && image_contains(image, (const void *)getauxval(AT_PHDR)))
        TRACE(TRACE_LAUNCHED, "", "");
}

void quince_unloadImage(const struct image_note *note) {
    struct image *image = LOAD_RELAXED(*note_slot(note));
    if (image && image->is_bundle && !finalizer_is_for_exit())
        unload_image(image);
}
