// Apple's methods for files that GNUstep lacks: mostly the forms that take a URL and give an error.
#include "frameworks/foundation/file_errors.h"
#include "frameworks/foundation/seam.h"

#include <sys/stat.h>

@implementation NSData (QuinceAdded)

+ (instancetype)dataWithContentsOfFile:(NSString *)path
                               options:(NSDataReadingOptions)options
                                 error:(NSError **)error {
    return [[[self alloc] initWithContentsOfFile:path options:options error:error] autorelease];
}

+ (instancetype)dataWithContentsOfURL:(NSURL *)url
                              options:(NSDataReadingOptions)options
                                error:(NSError **)error {
    return [[[self alloc] initWithContentsOfURL:url options:options error:error] autorelease];
}

- (instancetype)initWithContentsOfFile:(NSString *)path
                               options:(NSDataReadingOptions)options
                                 error:(NSError **)error {
    if (!(self = [self initWithContentsOfFile:path]))
        explain_reading(error, path);
    return self;
}

- (instancetype)initWithContentsOfURL:(NSURL *)url
                              options:(NSDataReadingOptions)options
                                error:(NSError **)error {
    if (url.isFileURL)
        return [self initWithContentsOfFile:url.path options:options error:error];
    if (!(self = [self initWithContentsOfURL:url]))
        explain_reading(error, nil);
    return self;
}

- (instancetype)initWithBase64Encoding:(NSString *)text {
    return [self initWithBase64EncodedString:text
                                     options:NSDataBase64DecodingIgnoreUnknownCharacters];
}

- (NSString *)base64Encoding {
    return [self base64EncodedStringWithOptions:0];
}

- (void)enumerateByteRangesUsingBlock:(NS_NOESCAPE void (^)(const void *, NSRange, BOOL *))block {
    BOOL stop = NO;
    if (self.length)
        block(self.bytes, NSMakeRange(0, self.length), &stop);
}

@end

// ---- Property lists

static id read_list(NSURL *url, Class expected, NSError **error) {
    NSData *data = [NSData dataWithContentsOfURL:url options:0 error:error];
    id list = data ? [NSPropertyListSerialization propertyListWithData:data
                                                               options:0
                                                                format:NULL
                                                                 error:error]
                   : nil;
    if (!list || [list isKindOfClass:expected])
        return list;
    if (error)
        *error = [NSError errorWithDomain:NSCocoaErrorDomain
                                     code:NSFileReadCorruptFileError
                                 userInfo:nil];
    return nil;
}

static BOOL write_list(id list, NSURL *url, NSError **error) {
    NSData *data = [NSPropertyListSerialization dataWithPropertyList:list
                                                              format:NSPropertyListXMLFormat_v1_0
                                                             options:0
                                                               error:error];
    return data && ([data writeToURL:url atomically:YES] || fail_with_errno(error, url.path, true));
}

@implementation NSArray (QuinceFiles)

- (instancetype)initWithContentsOfURL:(NSURL *)url error:(NSError **)error {
    NSArray *list = read_list(url, [NSArray class], error);
    if (list)
        return [self initWithArray:list];
    [self release];
    return nil;
}

+ (NSArray *)arrayWithContentsOfURL:(NSURL *)url error:(NSError **)error {
    NSArray *list = read_list(url, [NSArray class], error);
    return list ? [self arrayWithArray:list] : nil;
}

- (BOOL)writeToURL:(NSURL *)url error:(NSError **)error {
    return write_list(self, url, error);
}

@end

@implementation NSDictionary (QuinceFiles)

- (instancetype)initWithContentsOfURL:(NSURL *)url error:(NSError **)error {
    NSDictionary *list = read_list(url, [NSDictionary class], error);
    if (list)
        return [self initWithDictionary:list];
    [self release];
    return nil;
}

+ (NSDictionary *)dictionaryWithContentsOfURL:(NSURL *)url error:(NSError **)error {
    NSDictionary *list = read_list(url, [NSDictionary class], error);
    return list ? [self dictionaryWithDictionary:list] : nil;
}

- (BOOL)writeToURL:(NSURL *)url error:(NSError **)error {
    return write_list(self, url, error);
}

@end

// ---- URLs

static NSDate *date_of(struct statx_timestamp time) {
    return [NSDate dateWithTimeIntervalSince1970:(double)time.tv_sec + time.tv_nsec / 1e9];
}

static NSDictionary *resource_values(NSURL *url, const struct statx *file) {
    const char *path = url.fileSystemRepresentation;
    NSMutableDictionary *values = [NSMutableDictionary dictionaryWithDictionary:@{
        NSURLNameKey : url.lastPathComponent,
        NSURLLocalizedNameKey : url.lastPathComponent,
        NSURLPathKey : url.path,
        NSURLIsHiddenKey : @([url.lastPathComponent hasPrefix:@"."]),
        NSURLIsRegularFileKey : @((BOOL)S_ISREG(file->stx_mode)),
        NSURLIsDirectoryKey : @((BOOL)S_ISDIR(file->stx_mode)),
        NSURLIsSymbolicLinkKey : @((BOOL)S_ISLNK(file->stx_mode)),
        NSURLIsReadableKey : @((BOOL)(access(path, R_OK) == 0)),
        NSURLIsWritableKey : @((BOOL)(access(path, W_OK) == 0)),
        NSURLIsExecutableKey : @((BOOL)(access(path, X_OK) == 0)),
        NSURLLinkCountKey : @(file->stx_nlink),
        NSURLCreationDateKey :
            date_of(file->stx_mask & STATX_BTIME ? file->stx_btime : file->stx_mtime),
        NSURLContentAccessDateKey : date_of(file->stx_atime),
        NSURLContentModificationDateKey : date_of(file->stx_mtime),
        NSURLAttributeModificationDateKey : date_of(file->stx_ctime),
    }];
    if (!S_ISDIR(file->stx_mode)) {
        values[NSURLFileSizeKey] = values[NSURLTotalFileSizeKey] = @(file->stx_size);
        values[NSURLFileAllocatedSizeKey] = values[NSURLTotalFileAllocatedSizeKey] =
            @(file->stx_blocks * 512);
    }
    return values;
}

@implementation NSURL (QuinceAdded)
@dynamic hasDirectoryPath; // In urls.m.

- (const char *)fileSystemRepresentation {
    return self.path.fileSystemRepresentation;
}

- (BOOL)getFileSystemRepresentation:(char *)buffer maxLength:(NSUInteger)size {
    return [self.path getFileSystemRepresentation:buffer maxLength:size];
}

+ (NSURL *)fileURLWithFileSystemRepresentation:(const char *)path
                                   isDirectory:(BOOL)isDirectory
                                 relativeToURL:(NSURL *)base {
    return [self fileURLWithPath:@(path) isDirectory:isDirectory relativeToURL:base];
}

// Nothing is cached.
- (void)removeAllCachedResourceValues {
}

- (void)removeCachedResourceValueForKey:(NSURLResourceKey)key {
}

- (BOOL)setResourceValues:(NSDictionary *)values error:(NSError **)error {
    for (NSURLResourceKey key in values)
        if (![self setResourceValue:values[key] forKey:key error:error])
            return NO;
    return YES;
}

- (NSDictionary *)resourceValuesForKeys:(NSArray *)keys error:(NSError **)error {
    if (!self.isFileURL)
        return @{};
    struct statx file;
    if (statx(AT_FDCWD, self.fileSystemRepresentation, AT_SYMLINK_NOFOLLOW,
              STATX_BASIC_STATS | STATX_BTIME, &file) != 0) {
        fail_with_errno(error, self.path, false);
        return nil;
    }
    NSDictionary *known = resource_values(self, &file);
    NSMutableDictionary *values = [NSMutableDictionary dictionary];
    for (NSString *key in keys)
        if (known[key])
            values[key] = known[key];
    return values;
}

// GNUstep's always fails.
- (BOOL)getResourceValue:(id *)value forKey:(NSString *)key error:(NSError **)error {
    NSDictionary *values = [self resourceValuesForKeys:@[ key ] error:error];
    *value = values[key];
    return values != nil;
}

// As on a Mac, a key that the file system cannot keep is ignored.
- (BOOL)setResourceValue:(id)value forKey:(NSURLResourceKey)key error:(NSError **)error {
    struct timespec times[2] = {{.tv_nsec = UTIME_OMIT}, {.tv_nsec = UTIME_OMIT}};
    bool is_modification = [key isEqual:NSURLContentModificationDateKey];
    if (is_modification || [key isEqual:NSURLContentAccessDateKey]) {
        double seconds = [value timeIntervalSince1970], whole = floor(seconds);
        times[is_modification] = (struct timespec){(time_t)whole, (long)((seconds - whole) * 1e9)};
    }
    return utimensat(AT_FDCWD, self.fileSystemRepresentation, times, 0) == 0 ||
           fail_with_errno(error, self.path, true);
}

@end

@implementation NSUserDefaults (QuinceAdded)

- (NSURL *)URLForKey:(NSString *)key {
    NSString *text = [self stringForKey:key];
    if ([text hasPrefix:@"/"] || [text hasPrefix:@"~"])
        return [NSURL fileURLWithPath:text.stringByExpandingTildeInPath];
    return text ? [NSURL URLWithString:text] : nil;
}

- (void)setURL:(NSURL *)url forKey:(NSString *)key {
    if (url)
        [self setObject:url.isFileURL ? url.path : url.absoluteString forKey:key];
    else
        [self removeObjectForKey:key];
}

@end

@implementation NSFileManager (QuinceAdded)

- (NSURL *)temporaryDirectory {
    return [NSURL fileURLWithPath:NSTemporaryDirectory() isDirectory:YES];
}

- (NSURL *)homeDirectoryForCurrentUser {
    return [NSURL fileURLWithPath:NSHomeDirectory() isDirectory:YES];
}

- (NSArray *)subpathsOfDirectoryAtPath:(NSString *)path error:(NSError **)error {
    NSArray *paths = [self subpathsAtPath:path];
    if (!paths)
        explain_reading(error, path);
    return paths;
}

- (NSString *)destinationOfSymbolicLinkAtPath:(NSString *)path error:(NSError **)error {
    char destination[PATH_MAX] = "";
    if (readlink(path.fileSystemRepresentation, destination, sizeof destination - 1) >= 0)
        return @(destination);
    fail_with_errno(error, path, false);
    return nil;
}

- (BOOL)createSymbolicLinkAtURL:(NSURL *)url
             withDestinationURL:(NSURL *)to
                          error:(NSError **)error {
    return [self createSymbolicLinkAtPath:url.path withDestinationPath:to.path error:error];
}

- (BOOL)replaceItemAtURL:(NSURL *)original
           withItemAtURL:(NSURL *)replacement
          backupItemName:(NSString *)backupName
                 options:(NSFileManagerItemReplacementOptions)options
        resultingItemURL:(NSURL **)result
                   error:(NSError **)error {
    // A folder cannot be renamed over another, so the original first steps aside.
    NSURL *backup = [original.URLByDeletingLastPathComponent
        URLByAppendingPathComponent:backupName ?: NSUUID.UUID.UUIDString];
    bool has_backup =
        rename(original.fileSystemRepresentation, backup.fileSystemRepresentation) == 0;
    if (![self moveItemAtURL:replacement toURL:original error:error]) {
        rename(backup.fileSystemRepresentation, original.fileSystemRepresentation);
        return NO;
    }
    if (has_backup &&
        !(backupName && options & NSFileManagerItemReplacementWithoutDeletingBackupItem))
        [self removeItemAtURL:backup error:NULL];
    if (result)
        *result = original;
    return YES;
}

- (BOOL)linkItemAtURL:(NSURL *)from toURL:(NSURL *)to error:(NSError **)error {
    return [self linkItemAtPath:from.path toPath:to.path error:error];
}

- (BOOL)linkItemAtPath:(NSString *)from toPath:(NSString *)to error:(NSError **)error {
    return link(from.fileSystemRepresentation, to.fileSystemRepresentation) == 0 ||
           fail_with_errno(error, to, true);
}

@end

@implementation NSDirectoryEnumerator (QuinceAdded)

// GNUstep's, which Apple spells both ways, leaves the enclosing folder if the last item is a file.
- (void)skipDescendants {
    NSString *last = *(id *)variable_of(self, "_currentFilePath");
    struct stat status;
    if (last && lstat(last.fileSystemRepresentation, &status) == 0 && S_ISDIR(status.st_mode))
        [self skipDescendents];
}

@end

@interface GSURLEnumerator : NSDirectoryEnumerator
@end

// GNUstep's takes each path to start from the working folder.
@implementation GSURLEnumerator (Apple)

- (id)nextObject {
    NSString *path = [super nextObject], *top = *(id *)variable_of(self, "_topPath");
    return path ? [NSURL fileURLWithPath:[top stringByAppendingPathComponent:path]] : nil;
}

@end

@implementation NSOutputStream (QuinceAdded)

+ (instancetype)outputStreamWithURL:(NSURL *)url append:(BOOL)appends {
    return [[[self alloc] initWithURL:url append:appends] autorelease];
}

- (instancetype)initWithURL:(NSURL *)url append:(BOOL)appends {
    if (url.isFileURL)
        return [self initToFileAtPath:url.path append:appends];
    [self release];
    return nil;
}

@end

@implementation NSBundle (QuinceAdded)

- (NSArray *)URLsForResourcesWithExtension:(NSString *)extension subdirectory:(NSString *)folder {
    NSMutableArray *urls = [NSMutableArray array];
    for (NSString *path in [self pathsForResourcesOfType:extension inDirectory:folder])
        [urls addObject:[NSURL fileURLWithPath:path]];
    return urls;
}

// GNUstep's always fails.
- (BOOL)loadAndReturnError:(NSError **)error {
    if ([self load])
        return YES;
    if (error)
        *error = [NSError
            errorWithDomain:NSCocoaErrorDomain
                       code:self.executablePath ? NSExecutableLoadError : NSFileNoSuchFileError
                   userInfo:@{NSFilePathErrorKey : self.bundlePath}];
    return NO;
}

@end

// The older methods of a file handle raise where these give an error.
static BOOL attempt(NSError **error, bool is_writing, NS_NOESCAPE void (^action)(void)) {
    @try {
        action();
        return YES;
    } @catch (NSException *exception) {
        if (![exception.name isEqual:NSFileHandleOperationException])
            @throw;
        return fail_with_errno(error, nil, is_writing);
    }
}

@implementation NSFileHandle (QuinceAdded)

- (NSData *)readDataToEndOfFileAndReturnError:(NSError **)error {
    __block NSData *data = nil;
    attempt(error, false, ^{
        data = [self readDataToEndOfFile];
    });
    return data;
}

- (NSData *)readDataUpToLength:(NSUInteger)length error:(NSError **)error {
    __block NSData *data = nil;
    attempt(error, false, ^{
        data = [self readDataOfLength:MIN(length, (NSUInteger)UINT_MAX)];
    });
    return data;
}

- (BOOL)writeData:(NSData *)data error:(NSError **)error {
    return attempt(error, true, ^{
        [self writeData:data];
    });
}

- (BOOL)synchronizeAndReturnError:(NSError **)error {
    return attempt(error, true, ^{
        [self synchronizeFile];
    });
}

- (BOOL)closeAndReturnError:(NSError **)error {
    return attempt(error, true, ^{
        [self closeFile];
    });
}

@end
