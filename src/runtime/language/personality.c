// The personality routine of Objective-C frames. It reads the table that the compiler leaves for
// each function, in the format of the Itanium C++ ABI, and picks the clause that takes an
// exception.
#include "runtime/language/cxx.h"
#include "runtime/support/log.h"

#include <objc/objc-exception.h>

enum encoding {
    FORMAT_MASK = 0x0f,
    FORMAT_POINTER = 0x00,
    FORMAT_ULEB128 = 0x01,
    FORMAT_UINT32 = 0x03,
    FORMAT_UINT64 = 0x04,
    FORMAT_INT32 = 0x0b,
    FORMAT_INT64 = 0x0c,
    ENCODING_PC_RELATIVE = 0x10,
    ENCODING_INDIRECT = 0x80,
    ENCODING_OMITTED = 0xff,
};

// Where the frame wants control. A `clause` of 0 only cleans up, and goes on unwinding.
struct landing {
    uintptr_t pad;
    intptr_t clause;
    bool must_terminate; // The frame promised that nothing would be thrown here.
};

struct type_table {
    const uint8_t *end; // Entries are numbered backwards from here.
    uint8_t encoding;
};

INLINE uintptr_t read_leb128(const uint8_t **bytes, bool is_signed) {
    if (LIKELY(**bytes < (is_signed ? 0x40 : 0x80)))
        return *(*bytes)++;
    uintptr_t value = 0;
    unsigned shift = 0;
    uint8_t byte;
    do {
        byte = *(*bytes)++;
        value |= (uintptr_t)(byte & 0x7f) << shift;
        shift += 7;
    } while (byte & 0x80);
    return is_signed && byte & 0x40 && shift < 64 ? value | UINTPTR_MAX << shift : value;
}

static size_t size_of_format(uint8_t encoding) {
    switch (encoding & FORMAT_MASK) {
    case FORMAT_UINT32:
    case FORMAT_INT32:
        return 4;
    case FORMAT_POINTER:
    case FORMAT_UINT64:
    case FORMAT_INT64:
        return 8;
    default:
        fatal("an exception table uses the unknown encoding %#x", encoding);
    }
}

static uintptr_t read_fixed(const uint8_t **bytes, uint8_t encoding) {
    const uint8_t *start = *bytes;
    uintptr_t value = 0;
    if (size_of_format(encoding) == 4)
        memcpy(&value, start, 4);
    else
        memcpy(&value, start, 8);
    *bytes += size_of_format(encoding);
    if ((encoding & FORMAT_MASK) == FORMAT_INT32)
        value = (uintptr_t)(int32_t)value;
    if (value && encoding & ENCODING_PC_RELATIVE)
        value += (uintptr_t)start;
    return value && encoding & ENCODING_INDIRECT ? *(const uintptr_t *)value : value;
}

INLINE uintptr_t read_encoded(const uint8_t **bytes, uint8_t encoding) {
    return LIKELY(encoding == FORMAT_ULEB128) ? read_leb128(bytes, false)
                                              : read_fixed(bytes, encoding);
}

// A clause with no type, such as @finally, takes anything. The others take only objects.
static bool clause_takes(struct type_table types, intptr_t clause, struct own_exception *own) {
    const uint8_t *entry = types.end - clause * size_of_format(types.encoding);
    const struct objc_typeinfo *type = (const void *)read_fixed(&entry, types.encoding);
    return !type ||
           (own && type->vtable == TYPEINFO_VTABLE && exception_matches(type, &own->payload));
}

static struct landing choose_action(const uint8_t *action, uintptr_t pad, struct type_table types,
                                    struct own_exception *own, bool may_catch) {
    bool cleans_up = false;
    for (;;) {
        intptr_t clause = (intptr_t)read_leb128(&action, true);
        if (clause > 0 && may_catch && clause_takes(types, clause, own))
            return (struct landing){pad, clause, false};
        cleans_up |= clause == 0;
        const uint8_t *link = action;
        intptr_t distance = (intptr_t)read_leb128(&action, true);
        if (distance == 0)
            return (struct landing){cleans_up ? pad : 0, 0, false};
        action = link + distance;
    }
}

static struct landing find_landing(struct _Unwind_Context *frame, struct own_exception *own,
                                   bool may_catch) {
    const uint8_t *bytes = _Unwind_GetLanguageSpecificData(frame);
    if (!bytes)
        return (struct landing){0};
    int is_before_call;
    uintptr_t function = _Unwind_GetRegionStart(frame);
    uintptr_t offset = _Unwind_GetIPInfo(frame, &is_before_call) - function;
    offset -= !is_before_call;

    uint8_t encoding = *bytes++;
    uintptr_t pads = encoding == ENCODING_OMITTED ? function : read_encoded(&bytes, encoding);
    struct type_table types = {.encoding = *bytes++};
    if (types.encoding != ENCODING_OMITTED) {
        uintptr_t distance = read_leb128(&bytes, false);
        types.end = bytes + distance;
    }
    encoding = *bytes++;
    uintptr_t size = read_leb128(&bytes, false);
    for (const uint8_t *actions = bytes + size; bytes < actions;) {
        uintptr_t start = read_encoded(&bytes, encoding), length = read_encoded(&bytes, encoding);
        uintptr_t pad = read_encoded(&bytes, encoding), action = read_leb128(&bytes, false);
        if (offset - start >= length)
            continue;
        if (pad && action)
            return choose_action(actions + action - 1, pads + pad, types, own, may_catch);
        return (struct landing){pad ? pads + pad : 0, 0, false};
    }
    return (struct landing){.must_terminate = true};
}

static _Unwind_Reason_Code land(struct _Unwind_Context *frame, struct _Unwind_Exception *header,
                                struct landing landing) {
    _Unwind_SetGR(frame, __builtin_eh_return_data_regno(0), (uintptr_t)header);
    _Unwind_SetGR(frame, __builtin_eh_return_data_regno(1), landing.clause);
    _Unwind_SetIP(frame, landing.pad);
    return _URC_INSTALL_CONTEXT;
}

static _Unwind_Reason_Code ask_cxx(int version, _Unwind_Action actions, uint64_t kind,
                                   struct _Unwind_Exception *header,
                                   struct _Unwind_Context *frame) {
    _Unwind_Reason_Code answer = cxx_runtime()->personality(version, actions, kind, header, frame);
    if (answer == _URC_HANDLER_FOUND && cxx_payload(header))
        exception_will_unwind(cxx_payload(header));
    return answer;
}

_Unwind_Reason_Code __objc_personality_v0(int version, _Unwind_Action actions, uint64_t kind,
                                          struct _Unwind_Exception *header,
                                          struct _Unwind_Context *frame) {
    struct own_exception *own = own_exception(header);
    if (!own && cxx_runtime())
        return ask_cxx(version, actions, kind, header, frame);
    if (own && actions & _UA_HANDLER_FRAME)
        return land(frame, header, (struct landing){own->landing_pad, own->clause, false});

    bool may_catch = actions & (_UA_SEARCH_PHASE | _UA_HANDLER_FRAME | _UA_FORCE_UNWIND);
    struct landing landing = find_landing(frame, own, may_catch);
    if (landing.must_terminate) {
        objc_begin_catch(header);
        objc_terminate();
    }
    if (!(actions & _UA_SEARCH_PHASE))
        return landing.pad ? land(frame, header, landing) : _URC_CONTINUE_UNWIND;
    if (!landing.clause)
        return _URC_CONTINUE_UNWIND;
    if (own) {
        own->landing_pad = landing.pad;
        own->clause = landing.clause;
        exception_will_unwind(&own->payload);
    }
    return _URC_HANDLER_FOUND;
}
