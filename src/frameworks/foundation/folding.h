#pragma once

#import <Foundation/Foundation.h>

#define FOLDING_OPTIONS (NSDiacriticInsensitiveSearch | NSWidthInsensitiveSearch)

// As -rangeOfString:options:range:, for options that include one of those.
NSRange search_folded(NSString *string, NSString *wanted, NSStringCompareOptions options,
                      NSRange range);
