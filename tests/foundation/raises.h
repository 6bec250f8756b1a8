#pragma once

#include "support.h"

#import <Foundation/Foundation.h>

#define CHECK_STRING(found, wanted) CHECK_TEXT([(found) UTF8String], wanted)

// The statement must raise an exception of this name, with a reason that matches the pattern.
#define CHECK_RAISES(wanted, pattern, ...)                             \
    @try {                                                             \
        __VA_ARGS__;                                                   \
        FAIL("%s raised nothing", #__VA_ARGS__);                       \
    } @catch (NSException * exception) {                               \
        CHECK_STRING(exception.name, (wanted).UTF8String);             \
        if (!matches(exception.reason.UTF8String, pattern))            \
            FAIL("the reason is \"%s\"", exception.reason.UTF8String); \
    }
