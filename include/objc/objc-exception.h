// What @throw and @catch compile to, and the hooks that change them.
#ifndef __OBJC_EXCEPTION_H_
#define __OBJC_EXCEPTION_H_

#include <objc/objc.h>
#include <stdint.h>

// Sees each object before it is thrown, and returns the object to throw.
typedef id (*objc_exception_preprocessor)(id exception);

// Returns non-zero if a @catch of `catch_type` takes the exception.
typedef int (*objc_exception_matcher)(Class catch_type, id exception);

// Sees an object that nothing catches. The process ends when it returns.
typedef void (*objc_uncaught_exception_handler)(id exception);

// Throws any object, which stays retained until its last @catch ends.
OBJC_EXPORT OBJC_NORETURN void objc_exception_throw(id exception);

// Throws the exception that is being handled again, whatever its language.
OBJC_EXPORT OBJC_NORETURN void objc_exception_rethrow(void);

// These bracket a @catch. `unwind_exception` is what the unwinder handed to the landing pad.
OBJC_EXPORT id objc_begin_catch(void *unwind_exception);
OBJC_EXPORT void objc_end_catch(void);

// Ends the process as an uncaught exception does.
OBJC_EXPORT OBJC_NORETURN void objc_terminate(void);

// Each installs a hook and returns the one before it.
OBJC_EXPORT objc_exception_preprocessor
objc_setExceptionPreprocessor(objc_exception_preprocessor preprocessor);
OBJC_EXPORT objc_exception_matcher objc_setExceptionMatcher(objc_exception_matcher matcher);
OBJC_EXPORT objc_uncaught_exception_handler
objc_setUncaughtExceptionHandler(objc_uncaught_exception_handler handler);

#endif
