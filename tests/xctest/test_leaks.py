"""`quince test --leaks`."""

from support import SuiteTest, case

TYPES = r"""
#import <Foundation/Foundation.h>
#import <objc/runtime.h>
@interface Screen : NSObject
@property(copy) void (^onTap)(void);
@property id child;
@property(weak) id delegate;
@property(unsafe_unretained) id owner;
@end
@implementation Screen @end
@interface Manual : NSObject
@property(retain) id kept;
@property(assign) id seen;
@end
// Counts for nothing, as old singletons do.
@interface Eternal : Manual @end
static Screen *tangle(void) {
    Screen *screen = [Screen new];
    screen.onTap = ^{ [screen description]; };
    return screen;
}
"""

MANUAL = """
#import <Foundation/Foundation.h>
@interface Manual : NSObject
@property(retain) id kept;
@property(assign) id seen;
@end
@implementation Manual
- (void)dealloc { [_kept release]; [super dealloc]; }
@end
@interface Eternal : Manual @end
@implementation Eternal
- (id)retain { return self; }
- (oneway void)release {}
@end
"""

# Each leaks, and its cycle reads as given.
LEAKS = {
    "Block": ("tangle();", "Screen._onTap → block → Screen"),
    "KeptByTheTest": ("self.subject = tangle();", "Screen._onTap → block → Screen"),
    "ManyAlike": ("for (int i = 0; i < 5000; i++) tangle();", "Screen._onTap → block → Screen"),
    "Pair": ("Screen *a = [Screen new], *b = [Screen new]; a.child = b; b.child = a;",
             "Screen._child → Screen._child → Screen"),
    "Collections": ("Screen *a = [Screen new];"
                    'a.child = [@[ @{@"k" : [NSSet setWithObject:a]} ] mutableCopy];',
                    "Screen._child → NSMutableArray → NSDictionary → NSSet → Screen"),
    "OnlyAnArray": ("NSMutableArray *a = [NSMutableArray array]; [a addObject:a];",
                    "NSMutableArray → NSMutableArray"),
    "MapTable": ("Screen *a = [Screen new]; a.child = [NSMapTable strongToStrongObjectsMapTable];"
                 '[a.child setObject:a forKey:@"k"];', "Screen._child → NSMapTable → Screen"),
    "Association": ("NSObject *a = [NSObject new]; Screen *b = [Screen new]; b.child = a;"
                    "objc_setAssociatedObject(a, _cmd, b, OBJC_ASSOCIATION_RETAIN);",
                    "NSObject → association → Screen._child → NSObject"),
    "Recursion": ("__block void (^again)(void); again = ^{ again(); };",
                  "block → __block variable → block"),
    "Manual": ("Manual *a = [Manual new]; a.kept = a;", "Manual._kept → Manual"),
    "LongRing": ("Screen *first = [Screen new], *last = first;"
                 "for (int i = 0; i < 100000; i++) last = last.child = [Screen new];"
                 "last.child = first;", "Screen._child → " * 24 + "… → Screen"),
}

CLEAN = {
    "Weak": "Screen *a = [Screen new]; __weak id w = a; a.onTap = ^{ [w description]; };"
            "a.delegate = a.owner = a; self.subject = a;",
    "Singleton": "static Screen *shared; shared = tangle(); self.subject = shared;",
    "Cache": "static NSMutableDictionary *cache; cache = [NSMutableDictionary new];"
             'cache[@"k"] = tangle();',
    "OlderCache": 'older[@"k"] = tangle();',
    "FoundationCache": 'static NSCache *cache; cache = [NSCache new];'
                       '[cache setObject:tangle() forKey:@"k"];',
    "HeldFromC": "(void)(__bridge_retained void *)tangle();",
    "Eternal": "static Eternal *one; one = [Eternal new]; one.kept = one;",
    "Assigned": "static Manual *a; a = [Manual new]; a.kept = [Manual new]; [a.kept setSeen:a];",
    "WeakTable": "static Screen *a; a = [Screen new]; a.child = [NSHashTable weakObjectsHashTable];"
                 "[a.child addObject:a];",
    "SharedVariable": "static Screen *a; a = [Screen new]; __block id v = a;"
                      "a.onTap = ^{ v = nil; }; a.child = ^{ v = v; };",
    "BrokenInTearDown": "Screen *a = tangle(); [self addTeardownBlock:^{ a.onTap = nil; }];",
    "AboutToBeBroken": "Screen *a = tangle(); __weak Screen *w = a;"
                       "dispatch_async(dispatch_get_main_queue(), ^{ w.onTap = nil; });",
    "ThroughTheTest": "Screen *a = self.subject = [Screen new]; a.onTap = ^{ [self name]; };",
    "Waits": 'XCTestExpectation *e = [self expectationWithDescription:@"e"];'
             "dispatch_async(dispatch_get_global_queue(0, 0), ^{ [e fulfill]; });"
             "[self waitForExpectationsWithTimeout:300 handler:nil];",
}


class Leaks(SuiteTest):
    def test_cycles_fail_and_nothing_else_does(self):
        bodies = {**{f"Leak{name}": code for name, (code, _) in LEAKS.items()},
                  **{f"No{name}": code for name, code in CLEAN.items()}}
        methods = "".join(f"- (void)test{name} {{ {code} }}\n" for name, code in bodies.items())
        self.write("T.m", TYPES + case(
            "T", "static NSMutableDictionary *older;\n"
                 "+ (void)load { older = [NSMutableDictionary new]; }\n" + methods,
            "@property Screen *subject;"))
        self.write("Manual.m", MANUAL)
        for level in ("-O0", "-O2"):
            with self.subTest(level):
                run = self.quince_test("T.m", "Manual.m", "-w", level, "--leaks", status=1)
                self.assertEqual({name: run.messages(f"T/testLeak{name}") for name in LEAKS},
                                 {name: [f"Retain cycle: {cycle}"]
                                  for name, (_, cycle) in LEAKS.items()})
                self.assertEqual(run.having("passed"), sorted(f"T/testNo{name}" for name in CLEAN))
                self.assertIn("T.m:19: error: -[T testLeakBlock] : Retain cycle", run.out)
        self.assertEqual(self.quince_test("T.m", "Manual.m", "-w", "-O2").having("failed"), [])
