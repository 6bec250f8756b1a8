#include "tool/code/known_calls.h"

#include "tool/code/collections.h"
#include "tool/code/hierarchy.h"
#include "tool/support/text.h"

struct known_call {
    struct inquiry *inquiry;
    struct frame *frame;
    const struct call *call;
};

static struct meaning argument(struct known_call known, unsigned index) {
    return evaluate_argument(known.inquiry, known.frame, known.call, index);
}

static struct meaning text_from(const char *text, struct meaning source) {
    return (struct meaning){
        .kind = text ? MEANS_TEXT : MEANS_UNKNOWN, .text = text, .origin = source.origin};
}

struct meaning as_text(struct meaning value) {
    if (value.kind != MEANS_ADDRESS)
        return value;
    if (is_variable((struct code_place){value.unit, value.number}))
        return text_from(NULL, value);
    return text_from(view_probe_string(value.unit->view, value.number), value);
}

// A literal is a CFString, with flags and then its bytes, or has its bytes right after its class.
struct meaning as_string_object(struct meaning value) {
    enum { CFSTRING_OF_BYTES = 0x7c8, CFSTRING_OF_UTF16 = 0x7d0 };
    if (value.kind != MEANS_ADDRESS)
        return value;
    struct bytes literal = view_probe(value.unit->view, value.number);
    uint64_t flags = literal.size >= 16 ? little_endian(literal.data + 8, 4) : CFSTRING_OF_UTF16;
    struct operand bytes =
        pointer_at(value.unit, value.number + (flags == CFSTRING_OF_BYTES ? 16 : 8));
    if (flags == CFSTRING_OF_UTF16 || bytes.kind != OPERAND_ADDRESS)
        return text_from(NULL, value);
    return text_from(view_probe_string(value.unit->view, bytes.number), value);
}

// Swift keeps up to 15 bytes in a string's two words, or points 32 bytes before a literal.
static struct meaning swift_string(struct known_call known) {
    enum { SMALL_FLAG = 0x20, LITERAL_BIAS = 32, TAG_SHIFT = 56 };
    struct meaning first = argument(known, 0);
    if (first.kind != MEANS_NUMBER)
        return first.kind == MEANS_TEXT ? first : text_from(NULL, first);
    struct meaning second = argument(known, 1);
    if (second.kind == MEANS_ADDRESS) {
        second.number = (second.number & ((1ULL << TAG_SHIFT) - 1)) + LITERAL_BIAS;
        return as_text(second);
    }
    uint64_t words[] = {first.number, second.number}, tag = second.number >> TAG_SHIFT;
    bool is_small = second.kind == MEANS_NUMBER && tag & SMALL_FLAG;
    return text_from(is_small ? arena_copy((const char *)words, tag & 15) : NULL, second);
}

struct meaning as_object(struct meaning value) {
    struct meaning cls = {.kind = MEANS_CLASS, .origin = value.origin};
    if (value.kind == MEANS_ADDRESS) {
        cls.class_name = class_at((struct code_place){value.unit, value.number}, &cls.is_meta);
    } else if (value.kind == MEANS_SYMBOL) {
        cls.is_meta = after(value.text, "OBJC_METACLASS_$_");
        cls.class_name = after(value.text, cls.is_meta ? "OBJC_METACLASS_$_" : "OBJC_CLASS_$_");
    }
    return cls.class_name ? cls : value;
}

struct meaning method_meaning(struct meaning cls, struct meaning selector, bool is_class_method) {
    if (is_null(cls) || is_null(selector))
        return number_meaning(0);
    cls = as_object(cls);
    selector = as_text(selector);
    if (cls.kind != MEANS_CLASS)
        cls = UNKNOWN_MEANING;
    return (struct meaning){.kind = MEANS_METHOD,
                            .class_name = cls.class_name,
                            .is_meta = cls.is_meta || is_class_method,
                            .is_new = cls.is_new,
                            .text = selector.kind == MEANS_TEXT ? selector.text : NULL,
                            .origin = selector.origin};
}

struct meaning class_of(struct meaning object) {
    object = as_object(object);
    if (object.kind == MEANS_INSTANCE && !object.is_or_kin)
        object.kind = MEANS_CLASS;
    else if (object.kind == MEANS_CLASS && !object.is_meta)
        object.is_meta = true;
    else if (!is_null(object))
        return UNKNOWN_MEANING;
    return object;
}

static struct meaning class_by_name(struct meaning name, bool is_meta) {
    return (struct meaning){.kind = MEANS_CLASS,
                            .class_name = name.kind == MEANS_TEXT ? name.text : NULL,
                            .is_meta = is_meta};
}

// The selector comes first, so that the first question is about who names it.
static struct meaning looked_up(struct known_call known, unsigned selector_index,
                                bool is_class_method) {
    struct meaning selector =
        evaluate_selector(known.inquiry, known.frame, known.call, selector_index);
    return method_meaning(argument(known, 0), selector, is_class_method);
}

static struct meaning implementation_of(struct meaning method) {
    if (method.kind != MEANS_METHOD)
        method = method_meaning(UNKNOWN_MEANING, UNKNOWN_MEANING, false);
    method.kind = MEANS_IMPLEMENTATION;
    return method;
}

// A class of the system may be a cluster, whose instances are of its private subclasses.
static struct meaning instance_of(struct known_call known, struct meaning cls) {
    cls = as_object(cls);
    if (cls.kind != MEANS_CLASS || !cls.class_name)
        return UNKNOWN_MEANING;
    cls.kind = MEANS_INSTANCE;
    cls.is_or_kin = !class_named(known.call->function->place.unit->scope, cls.class_name);
    return cls;
}

static struct meaning receiver_of(struct known_call known) {
    struct meaning receiver = argument(known, 0);
    if (after(known.call->selector, "init"))
        receiver.identity = (struct identity){known.frame, known.call};
    return receiver;
}

static struct meaning superclass_of(struct known_call known, struct meaning cls) {
    if (cls.kind != MEANS_CLASS)
        return UNKNOWN_MEANING;
    const struct class_def *def =
        cls.class_name ? class_named(known.call->function->place.unit->scope, cls.class_name)
                       : NULL;
    cls.class_name = def ? def->superclass.name : NULL;
    return cls;
}

enum result {
    RESULT_CLASS_BY_NAME,
    RESULT_METACLASS_BY_NAME,
    RESULT_CLASS_BY_STRING,
    RESULT_NEW_CLASS,
    RESULT_CLASS,
    RESULT_ISA,
    RESULT_SUPERCLASS,
    RESULT_IS_METACLASS,
    RESULT_CLASS_NAME,
    RESULT_TEXT,
    RESULT_TEXT_OF_STRING,
    RESULT_TEXT_OF_SWIFT_STRING,
    RESULT_STRING_WITH_TEXT,
    RESULT_INSTANCE_METHOD,
    RESULT_CLASS_METHOD,
    RESULT_METHOD_NAME,
    RESULT_IMPLEMENTATION,
    RESULT_IMPLEMENTATION_IN_CLASS,
    RESULT_IMPLEMENTATION_BY_MESSAGE,
    RESULT_INSTANCE,
    RESULT_RECEIVER,
    RESULT_HAS_SUFFIX,
    RESULT_JOINED,
    RESULT_ARRAY,
    RESULT_DICTIONARY,
    RESULT_VALUE,
    RESULT_COUNT,
    RESULT_ITEM,
    RESULT_OTHER
};

static const struct source {
    const char *functions, *selectors;
} sources[RESULT_OTHER] = {
    [RESULT_CLASS_BY_NAME] = {"objc_getClass objc_lookUpClass objc_getRequiredClass", ""},
    [RESULT_METACLASS_BY_NAME] = {"objc_getMetaClass", ""},
    [RESULT_CLASS_BY_STRING] = {"NSClassFromString", ""},
    [RESULT_NEW_CLASS] = {"objc_allocateClassPair", ""},
    [RESULT_CLASS] = {"objc_opt_class swift_getObjCClassFromObject swift_getObjectType", "class"},
    [RESULT_ISA] = {"object_getClass", ""},
    [RESULT_SUPERCLASS] = {"class_getSuperclass", "superclass"},
    [RESULT_IS_METACLASS] = {"class_isMetaClass", ""},
    [RESULT_CLASS_NAME] = {"class_getName NSStringFromClass", ""},
    [RESULT_TEXT] = {"sel_registerName sel_getUid sel_getName NSStringFromSelector "
                     "$sSS21_builtinStringLiteral17utf8CodeUnitCount7isASCIISSBp_BwBi1_tcfC",
                     ""},
    [RESULT_TEXT_OF_STRING] = {"NSSelectorFromString", "UTF8String"},
    [RESULT_TEXT_OF_SWIFT_STRING] = {"$sSS10FoundationE19_bridgeToObjectiveCSo8NSStringCyF "
                                     "$s10ObjectiveC8SelectorVyACSScfC "
                                     "$s10ObjectiveC8SelectorV13stringLiteralACSS_tcfC",
                                     ""},
    [RESULT_STRING_WITH_TEXT] = {"", "stringWithUTF8String: stringWithCString:encoding:"},
    [RESULT_INSTANCE_METHOD] = {"class_getInstanceMethod", ""},
    [RESULT_CLASS_METHOD] = {"class_getClassMethod", ""},
    [RESULT_METHOD_NAME] = {"method_getName", ""},
    [RESULT_IMPLEMENTATION] = {"method_getImplementation", ""},
    [RESULT_IMPLEMENTATION_IN_CLASS] = {"class_getMethodImplementation", ""},
    [RESULT_IMPLEMENTATION_BY_MESSAGE] = {"", "instanceMethodForSelector:"},
    [RESULT_INSTANCE] = {"objc_alloc objc_allocWithZone objc_alloc_init objc_opt_new",
                         "alloc allocWithZone: new"},
    [RESULT_RECEIVER] = {"", "self retain autorelease init"},
    [RESULT_HAS_SUFFIX] = {"", "hasSuffix:"},
    [RESULT_JOINED] = {"", "stringByAppendingString:"},
    [RESULT_ARRAY] = {"", "arrayWithObjects:count:"},
    [RESULT_DICTIONARY] = {"", "dictionaryWithObjects:forKeys:count:"},
    [RESULT_VALUE] = {"", "objectForKey: objectForKeyedSubscript:"},
    [RESULT_COUNT] = {"", "count"},
    [RESULT_ITEM] = {"", "objectAtIndex: objectAtIndexedSubscript:"},
};

static enum result find_result(const struct call *call) {
    const char *name = call->is_message ? call->selector : call->name;
    if (!name || call->is_to_super)
        return RESULT_OTHER;
    for (enum result result = 0; result < RESULT_OTHER; result++)
        if (is_one_of(name,
                      call->is_message ? sources[result].selectors : sources[result].functions))
            return result;
    return call->is_message && after(name, "initWith") ? RESULT_RECEIVER : RESULT_OTHER;
}

static enum result result_of(const struct call *call) {
    void **known = table_place_number(&call->function->place.unit->scope->results, (uintptr_t)call);
    if (!*known)
        *known = (void *)&sources[find_result(call)];
    return (const struct source *)*known - sources;
}

static struct meaning class_result(struct known_call known, enum result result) {
    struct meaning first = argument(known, 0), object = as_object(first);
    bool is_class = object.kind == MEANS_CLASS;
    switch (result) {
    case RESULT_CLASS_BY_STRING:
        return class_by_name(as_string_object(first), false);
    case RESULT_CLASS:
        object = is_class ? object : class_of(object);
        return object.kind == MEANS_UNKNOWN ? class_by_name(object, false) : object;
    case RESULT_ISA:
        return class_of(object);
    case RESULT_SUPERCLASS:
        return superclass_of(known, is_class ? object : class_of(object));
    case RESULT_IS_METACLASS:
        return is_class ? number_meaning(object.is_meta) : UNKNOWN_MEANING;
    case RESULT_CLASS_NAME:
        return text_from(is_class ? object.class_name : NULL, object);
    default:
        return class_by_name(as_text(first), result == RESULT_METACLASS_BY_NAME);
    }
}

static struct meaning collection_result(struct known_call known, enum result result) {
    if (result == RESULT_ARRAY || result == RESULT_DICTIONARY) {
        struct meaning objects = argument(known, 2), next = argument(known, 3);
        return result == RESULT_ARRAY ? make_array(objects, next)
                                      : make_dictionary(objects, next, argument(known, 4));
    }
    struct meaning collection = as_collection(argument(known, 0));
    if (collection.kind != MEANS_COLLECTION)
        return UNKNOWN_MEANING;
    if (result == RESULT_COUNT)
        return number_meaning(collection.count);
    struct meaning which = argument(known, 2);
    if (result == RESULT_VALUE)
        return value_for_key(known.inquiry, known.frame, collection, which);
    if (which.kind != MEANS_NUMBER)
        return UNKNOWN_MEANING;
    return collection_item(known.inquiry, known.frame, collection, which.number);
}

static struct meaning of_two_strings(struct known_call known, enum result result) {
    enum { LONGEST_NAME = 1024 };
    struct meaning first = as_string_object(argument(known, 0)),
                   second = as_string_object(argument(known, 2));
    if (first.kind != MEANS_TEXT || second.kind != MEANS_TEXT)
        return UNKNOWN_MEANING;
    if (result == RESULT_HAS_SUFFIX)
        return number_meaning(ends_with(first.text, second.text));
    size_t length = strlen(first.text) + strlen(second.text);
    if (length > LONGEST_NAME || !spend(known.call->function->place, length))
        return UNKNOWN_MEANING;
    return text_from(format("%s%s", first.text, second.text), second);
}

static struct meaning known_result(struct known_call known, enum result result) {
    struct meaning method;
    switch (result) {
    case RESULT_NEW_CLASS:
        return (struct meaning){.kind = MEANS_CLASS, .is_new = true};
    case RESULT_TEXT:
        return as_text(argument(known, 0));
    case RESULT_TEXT_OF_STRING:
        return as_string_object(argument(known, 0));
    case RESULT_TEXT_OF_SWIFT_STRING:
        return swift_string(known);
    case RESULT_STRING_WITH_TEXT:
        return as_text(argument(known, 2));
    case RESULT_INSTANCE_METHOD:
    case RESULT_CLASS_METHOD:
        return looked_up(known, 1, result == RESULT_CLASS_METHOD);
    case RESULT_METHOD_NAME:
        method = argument(known, 0);
        return text_from(method.kind == MEANS_METHOD ? method.text : NULL, method);
    case RESULT_IMPLEMENTATION:
        return implementation_of(argument(known, 0));
    case RESULT_IMPLEMENTATION_IN_CLASS:
        return implementation_of(looked_up(known, 1, false));
    case RESULT_IMPLEMENTATION_BY_MESSAGE:
        return implementation_of(looked_up(known, 2, false));
    case RESULT_INSTANCE:
        return instance_of(known, argument(known, 0));
    case RESULT_RECEIVER:
        return receiver_of(known);
    case RESULT_HAS_SUFFIX:
    case RESULT_JOINED:
        return of_two_strings(known, result);
    case RESULT_ARRAY:
    case RESULT_DICTIONARY:
    case RESULT_VALUE:
    case RESULT_COUNT:
    case RESULT_ITEM:
        return collection_result(known, result);
    default:
        return class_result(known, result);
    }
}

// A helper may well keep the class that it works on in a property named `class`.
static bool is_overridden(struct known_call known) {
    struct scope *scope = known.call->function->place.unit->scope;
    const char *selector = known.call->selector;
    if (result_of(known.call) == RESULT_CLASS && !selector)
        selector = same(known.call->name, "objc_opt_class") ? "class" : NULL;
    if (!selector || !implementations_of(scope, selector).count)
        return false;
    struct meaning receiver = argument(known, 0);
    return receiver.kind == MEANS_INSTANCE &&
           find_implementation(scope, receiver.class_name, SIDE_INSTANCE, selector);
}

bool find_known_result(struct inquiry *inquiry, struct frame *frame, const struct call *call,
                       struct meaning *result) {
    enum result kind = result_of(call);
    if ((kind == RESULT_CLASS || kind == RESULT_SUPERCLASS) &&
        is_overridden((struct known_call){inquiry, frame, call}))
        return false;
    if (kind != RESULT_OTHER)
        *result = known_result((struct known_call){inquiry, frame, call}, kind);
    return kind != RESULT_OTHER;
}

bool takes_implementation(const struct call *call) {
    enum result result = result_of(call);
    return result >= RESULT_IMPLEMENTATION && result <= RESULT_IMPLEMENTATION_BY_MESSAGE;
}
