// Replaces GNUstep's objc-load.m, which needs a hook of GNU's runtimes to learn a bundle's classes,
// and finds bundles where a Mac does.
#include "frameworks/foundation/seam.h"

#include <dlfcn.h>
#include <link.h>

struct objc_category;
typedef void (*class_visitor)(Class cls, struct objc_category *category);

long GSPrivateLoadModule(NSString *path, FILE *errors, class_visitor visit, void **header,
                         NSString *debug_path);
NSString *GSPrivateSymbolPath(Class cls);
NSString *GSPrivateExecutablePath(void);

// Returns zero for success.
long GSPrivateLoadModule(NSString *path, FILE *errors, class_visitor visit, void **header,
                         NSString *debug_path) {
    void *handle = dlopen(path.fileSystemRepresentation, RTLD_LAZY | RTLD_GLOBAL);
    struct link_map *image;
    if (!handle || dlinfo(handle, RTLD_DI_LINKMAP, &image) != 0) {
        fprintf(errors, "NSBundle: %s\n", dlerror());
        return 1;
    }
    Class *classes = objc_copyClassesForImage(image->l_name, NULL);
    for (Class *cls = classes; cls && *cls; cls++)
        visit(*cls, NULL);
    free(classes);
    return 0;
}

// A class that was made at run time belongs to the program.
NSString *GSPrivateSymbolPath(Class cls) {
    Dl_info unused;
    struct link_map *image;
    if (!dladdr1(cls, &unused, (void **)&image, RTLD_DL_LINKMAP) || !*image->l_name)
        return GSPrivateExecutablePath();
    return @(image->l_name).stringByResolvingSymlinksInPath;
}

@implementation NSBundle (Apple)

// GNUstep looks for a tool's bundle in Resources/<name> beside it. On a Mac it is the tool's
// folder.
- (instancetype)initWithPath:(NSString *)path {
    NSString *program = GSPrivateExecutablePath(),
             *folder = program.stringByDeletingLastPathComponent;
    if ([path.stringByDeletingLastPathComponent
            isEqual:[folder stringByAppendingPathComponent:@"Resources"]] &&
        [program.lastPathComponent hasPrefix:path.lastPathComponent] &&
        access(path.fileSystemRepresentation, F_OK) != 0)
        path = folder;
    return REPLACED(CLASS(NSBundle), id, id)(self, _cmd, path);
}

- (NSString *)resourcePath {
    NSString *path = REPLACED(CLASS(NSBundle), id)(self, _cmd);
    return access(path.fileSystemRepresentation, F_OK) == 0 ? path : self.bundlePath;
}

// On a Mac a name may start with folders.
- (NSString *)pathForResource:(NSString *)name
                       ofType:(NSString *)extension
                  inDirectory:(NSString *)folder {
    NSString *inner = name.stringByDeletingLastPathComponent;
    if (inner.length) {
        folder = [folder ?: @"" stringByAppendingPathComponent:inner];
        name = name.lastPathComponent;
    }
    return REPLACED(CLASS(NSBundle), id, id, id, id)(self, _cmd, name, extension, folder);
}

// These serve gnustep-make's frameworks and libraries. The first would realize every class in the
// process, and the second warn of each library whose name has no version in GNUstep's form.
+ (NSMutableArray *)_addFrameworks {
    return nil;
}

+ (NSString *)_versionForLibrary:(NSString **)path {
    return REPLACED(METACLASS(NSBundle), id, NSString **)(self, _cmd, path) ?: @"1";
}

@end
