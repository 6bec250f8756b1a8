"""Generates programs that swizzle in many idioms. They need no header, so they build anywhere."""

import random
import re

PRELUDE = """\
#import <objc/NSObject.h>
typedef struct objc_method *Method;
typedef void (*Code)(void);
#define DECLARE(result, name, ...) result name##_(__VA_ARGS__) __asm__(PREFIX #name);
#ifdef __APPLE__
#define PREFIX "_"
#else
#define PREFIX ""
#endif
DECLARE(Method, class_getInstanceMethod, Class, SEL)
DECLARE(Method, class_getClassMethod, Class, SEL)
DECLARE(Method *, class_copyMethodList, Class, unsigned *)
DECLARE(SEL, method_getName, Method)
DECLARE(Code, method_getImplementation, Method)
DECLARE(Code, method_setImplementation, Method, Code)
DECLARE(void, method_exchangeImplementations, Method, Method)
DECLARE(Code, class_replaceMethod, Class, SEL, Code, const char *)
DECLARE(signed char, class_addMethod, Class, SEL, Code, const char *)
DECLARE(Class, object_getClass, id)
DECLARE(Class, objc_getClass, const char *)
DECLARE(Class, objc_allocateClassPair, Class, const char *, unsigned long)
DECLARE(SEL, sel_registerName, const char *)
DECLARE(Class, NSClassFromString, id)
DECLARE(SEL, NSSelectorFromString, id)
DECLARE(void, dispatch_once, long *, void (^)(void))
DECLARE(char *, getenv, const char *)
#define APART __attribute__((noinline))
#define METHOD(cls, sel) class_getInstanceMethod_(cls, sel)
@interface NSObject (Basics) + (Class)class; + (id)new; + (id)alloc; - (id)init; @end
@interface NSArray : NSObject
+ (id)arrayWithObjects:(const id *)objects count:(unsigned long)count;
- (unsigned long)countByEnumeratingWithState:(void *)state objects:(void *)objects
                                       count:(unsigned long)count;
@end
@interface NSDictionary : NSObject
+ (id)dictionaryWithObjects:(const id *)objects forKeys:(const id *)keys count:(unsigned long)count;
- (id)objectForKeyedSubscript:(id)key;
- (void)enumerateKeysAndObjectsUsingBlock:(void (^)(id, id, signed char *))block;
@end
@interface NSString : NSObject - (id)stringByAppendingString:(id)other; @end
static void hook(void) {}
"""

HELPERS = """
APART static void swap(Class cls, SEL old, SEL new) {
    method_exchangeImplementations_(METHOD(cls, old), METHOD(cls, new));
}
APART static void dance(Class cls, SEL old, SEL new) {
    Method a = METHOD(cls, old), b = METHOD(cls, new);
    if (!a || !b)
        return;
    if (class_addMethod_(cls, old, method_getImplementation_(b), "v@:"))
        class_replaceMethod_(cls, new, method_getImplementation_(a), "v@:");
    else
        method_exchangeImplementations_(a, b);
}
APART static void deeper(int pad, Class cls, SEL old, SEL new) {
    if (!getenv_("UNSET") || pad)
        dance(cls, old, new);
    getenv_("AFTER");
}
APART static void either(Class cls, SEL sel, signed char of_class) {
    Method method = of_class ? class_getClassMethod_(cls, sel) : METHOD(cls, sel);
    method_setImplementation_(method, hook);
}
APART void on_stack(long a, long b, long c, long d, long e, long f, long g, long h, Class cls,
                    SEL sel) {
    method_setImplementation_(METHOD(cls, sel), hook);
    getenv_("AFTER");
}
APART static Method own_method(Class cls, SEL sel) {
    unsigned count = 0;
    Method *methods = class_copyMethodList_(cls, &count);
    for (unsigned i = 0; i < count; i++)
        if (method_getName_(methods[i]) == sel)
            return methods[i];
    return 0;
}
APART static void locked(void (^work)(void)) { getenv_("LOCK"); work(); getenv_("UNLOCK"); }
@interface Tool : NSObject @end
@implementation Tool
+ (void)in:(Class)cls swap:(SEL)old for:(SEL)new { [[Tool new] reallyIn:cls swap:old for:new]; }
- (void)reallyIn:(Class)cls swap:(SEL)old for:(SEL)new { deeper(1, cls, old, new); }
@end
@interface Patch : NSObject @end
@implementation Patch { Class _class; SEL _selector; signed char _ofClass; }
- (id)initWithSelector:(SEL)sel in:(Class)cls ofClass:(signed char)ofClass {
    if ((self = [super init])) { _class = cls; _selector = sel; _ofClass = ofClass; }
    return self;
}
- (void)apply { either(_class, _selector, _ofClass); }
@end
@implementation NSObject (Swap)
+ (void)q_swap:(SEL)old for:(SEL)new { swap(self, old, new); }
+ (void)q_swapClassMethod:(SEL)old for:(SEL)new {
    swap(object_getClass_(self), old, new);
}
@end
"""

# Each swizzles the methods that its signs name, of the class C. S, T and U are selectors.
IDIOMS = [
    ("-S", "method_exchangeImplementations_(METHOD([C class], @selector(S)), "
           "METHOD([C class], @selector(my_S)));"),
    ("-S", "method_exchangeImplementations_(METHOD([C class], @selector(my_S)), "
           "METHOD([C class], @selector(S)));"),
    ("+S", "method_setImplementation_(class_getClassMethod_([C class], @selector(S)), hook);"),
    ("-S", 'class_replaceMethod_(objc_getClass_("C"), sel_registerName_("S"), hook, "v@:");'),
    ("+S", 'class_replaceMethod_(object_getClass_([C class]), @selector(S), hook, "v@:");'),
    ("-S", 'swap(NSClassFromString_(@"C"), NSSelectorFromString_(@"S"), @selector(my_S));'),
    ("-S", "dance([C class], @selector(S), @selector(my_S));"),
    ("-S -T", "deeper(1, [C class], @selector(S), @selector(my_S));"
              "deeper(2, [C class], @selector(T), @selector(my_T));"),
    ("-S +T", "either([C class], @selector(S), 0); either([C class], @selector(T), 1);"),
    ("-S", "on_stack(1, 2, 3, 4, 5, 6, 7, 8, [C class], @selector(S));"),
    ("-S", "[Tool in:[C class] swap:@selector(S) for:@selector(my_S)];"),
    ("-S", "[C q_swap:@selector(S) for:@selector(my_S)];"),
    ("+S", "[C q_swapClassMethod:@selector(S) for:@selector(my_S)];"),
    ("-S", "static long once; dispatch_once_(&once, ^{ dance([C class], @selector(S), "
           "@selector(my_S)); });"),
    ("-S", "static long once; Class cls = [C class]; SEL sel = @selector(S);"
           "dispatch_once_(&once, ^{ swap(cls, sel, @selector(my_S)); });"),
    ("-S", "Class cls = [C class]; locked(^{ either(cls, @selector(S), 0); });"),
    ("-S -T", "void (^patch)(SEL) = ^(SEL sel) { either([C class], sel, 0); };"
              "patch(@selector(S)); patch(@selector(T));"),
    ("-S", "static Class kept; if (!kept) kept = objc_getClass_(\"C\"); getenv_(\"X\");"
           "either(kept, @selector(S), 0);"),
    ("-S", "method_setImplementation_(own_method([C class], @selector(S)), hook);"),
    ("-S -T -U", "SEL all[] = {@selector(S), @selector(T), @selector(U)};\n"
                 "_Pragma(\"nounroll\") for (int i = 0; i < 3; i++) either([C class], all[i], 0);"),
    ("-S -T", 'static const char *const all[] = {"S", "T", 0, "U"};\n'
              "for (const char *const *name = all; *name; name++)"
              " either([C class], sel_registerName_(*name), 0);"),
    ("-S -T", 'for (id name in @[@"S", @"T"]) either([C class], NSSelectorFromString_(name), 0);'),
    # A dictionary has no order, so each has one pair.
    ("-S", 'id pairs = @{@"my_S": @"S"}; for (id key in pairs)'
           " swap([C class], NSSelectorFromString_(pairs[key]), NSSelectorFromString_(key));"),
    ("-S", '[@{@"S": @"my_S"} enumerateKeysAndObjectsUsingBlock:'
           "^(id key, id value, signed char *stop) {"
           " swap([C class], NSSelectorFromString_(key), NSSelectorFromString_(value)); }];"),
    ("-S", 'either([C class], NSSelectorFromString_([@"" stringByAppendingString:@"S"]), 0);'),
    ("-S +T", "[[[Patch alloc] initWithSelector:@selector(S) in:[C class] ofClass:0] apply];"
              "[[[Patch alloc] initWithSelector:@selector(T) in:[C class] ofClass:1] apply];"),
    # As in Aspects, the block tests a __block variable that it has just set.
    ("-S", "__block id token = 0; Class cls = [C class];"
           'locked(^{ token = [C new]; getenv_("X"); if (token) either(cls, @selector(S), 0); });'),
    # Looking up, adding, and filling a new class are no swizzles.
    ("", 'if (!METHOD([C class], @selector(new_S)))'
         ' class_addMethod_([C class], @selector(new_S), hook, "v@:");'),
    ("", "method_getImplementation_(METHOD([C class], @selector(S)));"),
    ("", 'class_replaceMethod_(objc_allocateClassPair_([C class], "NewC", 0), @selector(S), hook,'
         ' "v@:");'),
]


def define_class(name, selectors, extra=""):
    methods = "".join(f"{sign} (void){prefix}{selector} {{ getenv_(__func__); }}\n"
                      for selector in selectors for sign in "-+" for prefix in ("", "my_"))
    return f"@interface {name} : NSObject @end\n@implementation {name}\n{methods}{extra}@end\n"


def generate(seed, count=len(IDIOMS)):
    """The source, and for each method that it swizzles whether that is before main."""
    choose = random.Random(seed)
    parts, in_main, expected = [PRELUDE, HELPERS], [], {}
    for number, (signs, body) in enumerate(choose.sample(IDIOMS, count)):
        name = f"Class{number}"
        words = {"C": name, **{letter: f"{letter.lower()}{number}x" for letter in "STU"}}

        def spell(text):
            return re.sub(r"(?<![A-Za-z])(New)?([CSTU])\b",
                          lambda match: (match[1] or "") + words[match[2]], text)

        body = "{ " + spell(body) + " }"
        selectors = [words[letter] for letter in "STU"]
        when = choose.choice(["load", "self", "category", "constructor", "initialize", "main"])
        if when in ("load", "self"):
            body = body.replace(f"[{name} class]", "self") if when == "self" else body
            parts.append(define_class(name, selectors, f"+ (void)load {body}\n"))
        elif when == "initialize":
            parts.append(define_class(name, selectors, f"+ (void)initialize {body}\n"))
            parts.append(f"@implementation {name} (Start) + (void)load {{ [{name} new]; }} @end\n")
        else:
            parts.append(define_class(name, selectors))
        if when == "category":
            parts.append(f"@implementation {name} (Hook) + (void)load {body} @end\n")
        elif when == "constructor":
            parts.append(f"__attribute__((constructor)) static void start{number}(void) {body}\n")
        elif when == "main":
            parts.append(f"APART void later{number}(void) {body}\n")
            in_main.append(f"later{number}();")
        expected.update({f"{word[0]}[{name} {words[word[1]]}]": when != "main"
                         for word in signs.split()})
    parts.append(f"int main(void) {{ {' '.join(in_main)} return 0; }}\n")
    return "".join(parts), expected
