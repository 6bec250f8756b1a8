#include "tool/report/names.h"

const char *image_kind_name(enum image_kind kind) {
    static const char *const names[] = {
        [IMAGE_EXECUTABLE] = "executable", [IMAGE_LIBRARY] = "library",
        [IMAGE_BUNDLE] = "bundle",         [IMAGE_OBJECT] = "object",
        [IMAGE_PREDICTED] = "predicted",
    };
    return names[kind];
}

const char *dependency_kind_name(enum dependency_kind kind) {
    static const char *const names[] = {
        [DEPENDENCY_PLAIN] = "plain",
        [DEPENDENCY_WEAK] = "weak",
        [DEPENDENCY_REEXPORT] = "reexport",
        [DEPENDENCY_UPWARD] = "upward",
    };
    return names[kind];
}

const char *need_status(struct need need) {
    return need.module ? "found" : need.is_system ? "system" : "missing";
}

const char *version_text(uint32_t packed) {
    return format("%u.%u.%u", packed >> 16, packed >> 8 & 0xff, packed & 0xff);
}

const char *signed_selector(enum side side, const char *selector) {
    return format("%c%s", side == SIDE_CLASS ? '+' : '-', selector);
}

const char *signed_property(enum side side, const char *name) {
    return side == SIDE_CLASS ? format("+%s", name) : name;
}
