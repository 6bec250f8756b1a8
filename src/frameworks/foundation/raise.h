#pragma once

#include <Foundation/Foundation.h>

// +[NSException raise:format:], in a form that the compiler knows does not return.
OBJC_NORETURN void raise_formatted(NSExceptionName name, NSString *format, ...)
    NS_FORMAT_FUNCTION(2, 3);
