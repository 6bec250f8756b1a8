"""Source as it is written on a Mac compiles: macros, modules, and frameworks that are absent."""
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

QUINCE = os.environ["QUINCE"]

DECLARATIONS = """
id __nonnull never_nil(id __nullable object);
#if !TARGET_OS_MAC || TARGET_OS_IPHONE || __IPHONE_OS_VERSION_MIN_REQUIRED >= __IPHONE_7_0 || \\
    MAC_OS_X_VERSION_MIN_REQUIRED < MAC_OS_X_VERSION_10_9 || defined(__APPLE__)
#error not the platform that the manual describes
#endif
FOUNDATION_EXPORT NSErrorDomain const Domain NS_REFINED_FOR_SWIFT;
typedef NS_ERROR_ENUM(Domain, Code) { CodeOne = 1 } NS_SWIFT_NAME(Failure);
typedef NS_CLOSED_ENUM(SInt32, Side) { Left, Right API_AVAILABLE(ios(13.0)) };
typedef NSString *Key NS_TYPED_EXTENSIBLE_ENUM;
NS_CLASS_AVAILABLE_IOS(8_0) @interface Job : NSObject
@property(NS_NONATOMIC_IOSONLY, strong) dispatch_queue_t queue NS_SWIFT_UNAVAILABLE("no");
- (void)old:(CGRect)rect __deprecated_msg("new") DEPRECATED_ATTRIBUTE;
@end
@implementation Job
- (void)old:(__unused CGRect)rect {}
@end
static CFStringRef const name = CFSTR("job");
int main(void) {
    static pthread_mutex_t mutex = PTHREAD_RECURSIVE_MUTEX_INITIALIZER;
    static os_unfair_lock lock = OS_UNFAIR_LOCK_INIT;
    Dl_info place;
    char *text;
    Job *job = [Job new];
    job.queue = dispatch_queue_create("q", DISPATCH_QUEUE_CONCURRENT);
    if (pthread_mutex_lock(&mutex) || pthread_mutex_lock(&mutex) ||
        !os_unfair_lock_trylock(&lock) || !dladdr((void *)puts, &place) ||
        asprintf(&text, "%s", class_getName(job.class)) < 0)
        return 1;
    dispatch_sync(job.queue, ^{
        printf("%s %s %s", text, [(__bridge NSString *)name UTF8String], @"é".UTF8String);
    });
}
"""
INCLUDES = """#import <Foundation/Foundation.h>
#import <objc/objc-class.h>
#import <dlfcn.h>
#import <os/lock.h>
#import <pthread/pthread.h>
"""
IMPORTS = """#include <stdlib.h>
@import Foundation;
@import ObjectiveC.runtime;
@import Darwin;
@import os.lock;
"""


class Sources(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.modules = ["-fmodules", f"-fmodules-cache-path={cls.folder}/cache"]

    def run_source(self, text, *flags, name="main.m", command="run"):
        (self.folder / name).write_text(text)
        return subprocess.run([QUINCE, command, "-fobjc-arc", *flags, name], cwd=self.folder,
                              capture_output=True, text=True, timeout=300)

    def check_runs(self, text, *flags, **options):
        result = self.run_source(text + DECLARATIONS, "-Wall", "-Wextra", *flags, **options)
        self.assertEqual((result.stderr, result.stdout), ("", "Job job é"))

    def test_headers(self):
        self.check_runs(INCLUDES)

    def test_headers_in_objective_cxx(self):
        self.check_runs("#include <cstdlib>\n#include <string>\n" + INCLUDES, name="main.mm")

    def test_modules(self):
        self.check_runs(IMPORTS, *self.modules)

    def test_headers_that_become_modules(self):
        self.check_runs(INCLUDES, *self.modules)

    def test_a_header_of_the_runtime_brings_what_it_does_on_a_mac(self):
        text = """
            #if !TARGET_OS_MAC || !MAC_OS_X_VERSION_MIN_REQUIRED || !__MAC_OS_X_VERSION_MAX_ALLOWED
            #error the platform's macros are missing
            #endif
            ssize_t parse(const char *digits, __unused id owner) { return atol(digits); }
        """
        for header in "objc", "runtime", "message", "objc-sync", "objc-exception", "NSObject":
            for name, flags in ("a.c", []), ("a.mm", []), ("a.m", []), ("a.m", self.modules):
                result = self.run_source(f"#include <objc/{header}.h>{text}", "-c", *flags,
                                         "-Qunused-arguments", name=name, command="cc")
                self.assertEqual((result.returncode, result.stderr), (0, ""), (header, name, flags))

    def test_the_internal_header_declares_the_root_class(self):
        text = "#import <objc/objc-internal.h>\nint main(void) { return ![NSObject new]; }"
        result = self.run_source(text)
        self.assertEqual((result.returncode, result.stderr), (0, ""))

    def test_an_absent_framework_gets_a_line_that_says_what_there_is(self):
        for text, name, flags in [("#import <UIKit/UIKit.h>", "UIKit", []),
                                  ("#import <AppKit/NSColor.h>", "AppKit", []),
                                  ("@import CoreData;", "CoreData", self.modules)]:
            for command in "cc", "run":
                result = self.run_source(text, *flags, command=command)
                self.assertEqual(result.returncode, 1)
                self.assertRegex(
                    result.stderr.splitlines()[-1],
                    f"^quince: there is no framework '{name}'; Quince has .*Foundation")

    def test_code_can_ask_whether_a_framework_is_there(self):
        text = "#if __has_include(<UIKit/UIKit.h>)\n#error found\n#endif\n#import <Mine/Mine.h>"
        errors = self.run_source(text, command="cc").stderr
        self.assertIn("'Mine/Mine.h' file not found", errors)
        self.assertNotIn("error: found", errors)
        self.assertNotIn("there is no framework", errors)
