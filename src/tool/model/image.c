#include "tool/model/image.h"

#include "tool/support/text.h"

const struct method_def *load_method(const struct members *members) {
    FOR_EACH (method, members->methods[SIDE_CLASS])
        if (same(method.name, "load"))
            return &members->methods[SIDE_CLASS].items[method_at];
    return NULL;
}

static members_vector arrange(const struct members *host, bool host_is_class, members_vector parts,
                              bool newest_first) {
    members_vector arranged = {0};
    bool host_leads = !host_is_class && !newest_first;
    if (host_leads)
        APPEND(arranged, host);
    for (size_t index = 0; index < parts.count; index++)
        APPEND(arranged, parts.items[newest_first ? parts.count - 1 - index : index]);
    if (!host_leads)
        APPEND(arranged, host);
    return arranged;
}

void merge_members(struct members *host, bool host_is_class, members_vector parts,
                   enum merge_order order) {
    struct members merged = {0};
    members_vector arranged = arrange(host, host_is_class, parts, order != MERGE_AS_LLD);
    FOR_EACH (part, arranged)
        for (enum side side = 0; side < SIDE_COUNT; side++)
            FOR_EACH (method, part->methods[side])
                APPEND(merged.methods[side], method);

    arranged = arrange(host, host_is_class, parts, order == MERGE_AS_ATTACHED);
    FOR_EACH (part, arranged) {
        for (enum side side = 0; side < SIDE_COUNT; side++)
            FOR_EACH (property, part->properties[side])
                APPEND(merged.properties[side], property);
        FOR_EACH (protocol, part->protocols)
            APPEND(merged.protocols, protocol);
    }
    *host = merged;
}

void settle_origins(struct members *members, const char *origin) {
    for (enum side side = 0; side < SIDE_COUNT; side++)
        FOR_EACH (method, members->methods[side])
            if (!method.origin)
                members->methods[side].items[method_at].origin = origin;
}
