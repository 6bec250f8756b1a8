// A file operation that fails gives an error of NSCocoaErrorDomain, whose code programs test.
// GNUstep gives one of the POSIX domain, one with code 0, or none.
#include "frameworks/foundation/file_errors.h"

#include "frameworks/foundation/seam.h"

#include <sys/stat.h>

static NSInteger cocoa_code(int number, bool was_writing) {
    switch (number) {
    case ENOENT:
    case ENOTDIR:
        return was_writing ? NSFileNoSuchFileError : NSFileReadNoSuchFileError;
    case EACCES:
    case EPERM:
        return was_writing ? NSFileWriteNoPermissionError : NSFileReadNoPermissionError;
    case EEXIST:
        return NSFileWriteFileExistsError;
    case ENOSPC:
        return NSFileWriteOutOfSpaceError;
    default:
        return was_writing ? NSFileWriteUnknownError : NSFileReadUnknownError;
    }
}

BOOL fail_with_errno(NSError **error, NSString *path, bool was_writing) {
    int number = errno;
    if (!error)
        return NO;
    NSError *cause = [NSError errorWithDomain:NSPOSIXErrorDomain code:number userInfo:nil];
    NSDictionary *details = [NSDictionary
        dictionaryWithObjectsAndKeys:cause, NSUnderlyingErrorKey, @(strerror(number)),
                                     NSLocalizedDescriptionKey, path, NSFilePathErrorKey, nil];
    *error = [NSError errorWithDomain:NSCocoaErrorDomain
                                 code:cocoa_code(number, was_writing)
                             userInfo:details];
    return NO;
}

void explain_reading(NSError **error, NSString *path) {
    if (!path.length || access(path.fileSystemRepresentation, R_OK) == 0)
        errno = EIO;
    fail_with_errno(error, path, false);
}

// GNUstep does not always leave errno as the failing call did, so the paths are asked why. `from`
// had to exist, and `to` had to be free in a folder that does. Either may be nil.
static BOOL explain_change(NSError **error, NSString *from, NSString *to) {
    int left = errno;
    struct stat status;
    if (from && lstat(from.length ? from.fileSystemRepresentation : "", &status) != 0)
        return fail_with_errno(error, from, true);
    NSString *folder = (to ?: from).stringByDeletingLastPathComponent;
    if (to.length && lstat(to.fileSystemRepresentation, &status) == 0)
        errno = EEXIST;
    else if (access(folder.length ? folder.fileSystemRepresentation : ".", W_OK) == 0)
        errno = left ?: EIO;
    return fail_with_errno(error, to ?: from, true);
}

#define ORIGINAL(result, ...) REPLACED(CLASS(NSFileManager), result, __VA_ARGS__)

// The forms that take URLs lead to these.
@implementation NSFileManager (Errors)

- (NSDictionary *)attributesOfItemAtPath:(NSString *)path error:(NSError **)error {
    NSDictionary *attributes = ORIGINAL(id, id, id *)(self, _cmd, path, NULL);
    if (!attributes)
        explain_reading(error, path);
    return attributes;
}

- (NSArray *)contentsOfDirectoryAtPath:(NSString *)path error:(NSError **)error {
    NSArray *names = ORIGINAL(id, id, id *)(self, _cmd, path, NULL);
    if (!names)
        explain_reading(error, path);
    return names;
}

- (BOOL)removeItemAtPath:(NSString *)path error:(NSError **)error {
    return ORIGINAL(BOOL, id, id *)(self, _cmd, path, NULL) || explain_change(error, path, nil);
}

- (BOOL)copyItemAtPath:(NSString *)from toPath:(NSString *)to error:(NSError **)error {
    return ORIGINAL(BOOL, id, id, id *)(self, _cmd, from, to, NULL) ||
           explain_change(error, from, to);
}

- (BOOL)moveItemAtPath:(NSString *)from toPath:(NSString *)to error:(NSError **)error {
    return ORIGINAL(BOOL, id, id, id *)(self, _cmd, from, to, NULL) ||
           explain_change(error, from, to);
}

- (BOOL)createDirectoryAtPath:(NSString *)path
    withIntermediateDirectories:(BOOL)makesParents
                     attributes:(NSDictionary *)attributes
                          error:(NSError **)error {
    BOOL is_folder = NO; // GNUstep's is content with a file of that name.
    if (ORIGINAL(BOOL, id, BOOL, id, id *)(self, _cmd, path, makesParents, attributes, NULL))
        [self fileExistsAtPath:path isDirectory:&is_folder];
    return is_folder || explain_change(error, nil, path);
}

@end

@implementation NSData (Errors)

- (BOOL)writeToFile:(NSString *)path options:(NSUInteger)options error:(NSError **)error {
    if (options & NSDataWritingWithoutOverwriting &&
        access(path.fileSystemRepresentation, F_OK) == 0)
        return explain_change(error, nil, path);
    if (REPLACED(CLASS(NSData), BOOL, id, NSUInteger, id *)(self, _cmd, path, options, NULL))
        return YES;
    if (access(path.fileSystemRepresentation, F_OK) != 0)
        return explain_change(error, nil, path);
    if (access(path.fileSystemRepresentation, W_OK) == 0)
        errno = EIO;
    return fail_with_errno(error, path, true);
}

@end

@implementation NSString (Errors)

- (instancetype)initWithContentsOfFile:(NSString *)path
                              encoding:(NSStringEncoding)encoding
                                 error:(NSError **)error {
    NSData *data = [NSData dataWithContentsOfFile:path options:0 error:error];
    if (!data) {
        [self release];
        return nil;
    }
    if (!(self = [self initWithData:data encoding:encoding]) && error)
        *error = [NSError errorWithDomain:NSCocoaErrorDomain
                                     code:NSFileReadInapplicableStringEncodingError
                                 userInfo:@{NSFilePathErrorKey : path}];
    return self;
}

@end
