#include "tool/code/collections.h"

#include "tool/support/text.h"

struct meaning make_array(struct meaning objects, struct meaning count) {
    if ((objects.kind != MEANS_STACK && objects.kind != MEANS_ADDRESS) ||
        count.kind != MEANS_NUMBER || count.number > MAX_LOOP_TURNS)
        return UNKNOWN_MEANING;
    objects.kind = MEANS_COLLECTION;
    objects.count = count.number;
    return objects;
}

struct meaning make_dictionary(struct meaning objects, struct meaning keys, struct meaning count) {
    struct meaning dictionary = make_array(keys, count);
    if (objects.kind == keys.kind && objects.unit == keys.unit && objects.frame == keys.frame)
        dictionary.to_values = objects.number - keys.number;
    return dictionary;
}

static struct meaning address_at(struct meaning literal, uint64_t offset) {
    struct operand pointer = pointer_at(literal.unit, literal.number + offset);
    if (pointer.kind != OPERAND_ADDRESS)
        return UNKNOWN_MEANING;
    literal.number = pointer.number;
    return literal;
}

static struct meaning count_at(struct meaning literal, uint64_t offset) {
    struct bytes bytes = view_probe(literal.unit->view, literal.number + offset);
    return bytes.size >= 8 ? number_meaning(little_endian(bytes.data, 8)) : UNKNOWN_MEANING;
}

// After its class, an array has its count and objects. A dictionary has options, its count, its
// keys and its objects.
struct meaning as_collection(struct meaning value) {
    if (value.kind != MEANS_ADDRESS)
        return value;
    const char *cls = view_probe_pointer(value.unit->view, value.number).symbol;
    if (same(cls, "OBJC_CLASS_$_NSConstantArray"))
        return make_array(address_at(value, 16), count_at(value, 8));
    if (same(cls, "OBJC_CLASS_$_NSConstantDictionary"))
        return make_dictionary(address_at(value, 32), address_at(value, 24), count_at(value, 16));
    return value;
}

struct meaning collection_item(struct inquiry *inquiry, struct frame *frame,
                               struct meaning collection, uint64_t index) {
    if (collection.kind != MEANS_COLLECTION || index >= collection.count)
        return UNKNOWN_MEANING;
    collection.kind = collection.unit ? MEANS_ADDRESS : MEANS_STACK;
    collection.number += 8 * index;
    return evaluate_at(inquiry, frame, collection, 8);
}

struct meaning values_of(struct meaning dictionary) {
    if (dictionary.kind != MEANS_COLLECTION || !dictionary.to_values)
        return UNKNOWN_MEANING;
    dictionary.number += dictionary.to_values;
    dictionary.to_values = 0;
    return dictionary;
}

struct meaning value_for_key(struct inquiry *inquiry, struct frame *frame,
                             struct meaning dictionary, struct meaning key) {
    for (uint64_t index = 0; key.kind == MEANS_ADDRESS && index < dictionary.count; index++) {
        if (!spend(frame->function->place, 1))
            break;
        struct meaning item = collection_item(inquiry, frame, dictionary, index);
        if (item.kind == MEANS_ADDRESS && item.unit == key.unit && item.number == key.number)
            return collection_item(inquiry, frame, values_of(dictionary), index);
    }
    return UNKNOWN_MEANING;
}
