// Logging. Messages go to standard error, as NSLog's do. Those of the types INFO and DEBUG are
// dropped unless OS_ACTIVITY_MODE is "info" or "debug". Nothing is redacted.
#ifndef QUINCE_OS_LOG_H
#define QUINCE_OS_LOG_H

#include <os/object.h>
#include <stdbool.h>
#include <stdint.h>

OS_OBJECT_DECL(os_log);
OS_ENUM(os_log_type, uint8_t, OS_LOG_TYPE_DEFAULT = 0x00, OS_LOG_TYPE_INFO = 0x01,
        OS_LOG_TYPE_DEBUG = 0x02, OS_LOG_TYPE_ERROR = 0x10, OS_LOG_TYPE_FAULT = 0x11);

OS_EXPORT os_log_t quince_default_log(void);
#define OS_LOG_DEFAULT quince_default_log()
#define OS_LOG_DISABLED ((os_log_t)0)

OS_EXPORT OS_OBJECT_RETURNS_RETAINED os_log_t os_log_create(const char *subsystem,
                                                            const char *category);
OS_EXPORT bool os_log_type_enabled(os_log_t log, os_log_type_t type);
#define os_log_info_enabled(log) os_log_type_enabled(log, OS_LOG_TYPE_INFO)
#define os_log_debug_enabled(log) os_log_type_enabled(log, OS_LOG_TYPE_DEBUG)

OS_EXPORT void os_log_with_type(os_log_t log, os_log_type_t type, const char *format, ...)
    __attribute__((format(os_log, 3, 4)));
#define os_log(log, ...) os_log_with_type(log, OS_LOG_TYPE_DEFAULT, __VA_ARGS__)
#define os_log_info(log, ...) os_log_with_type(log, OS_LOG_TYPE_INFO, __VA_ARGS__)
#define os_log_debug(log, ...) os_log_with_type(log, OS_LOG_TYPE_DEBUG, __VA_ARGS__)
#define os_log_error(log, ...) os_log_with_type(log, OS_LOG_TYPE_ERROR, __VA_ARGS__)
#define os_log_fault(log, ...) os_log_with_type(log, OS_LOG_TYPE_FAULT, __VA_ARGS__)

#endif
