#pragma once

#import <Foundation/Foundation.h>

// Makes an error of Cocoa's from errno, and gives NO. `error` and `path` may be null.
BOOL fail_with_errno(NSError **error, NSString *path, bool was_writing);

// The same for a read that failed, and may have left anything in errno.
void explain_reading(NSError **error, NSString *path);
