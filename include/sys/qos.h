// Classes of service. Waiting work of a higher class starts first; threads keep their priority.
#ifndef QUINCE_SYS_QOS_H
#define QUINCE_SYS_QOS_H

#include <os/base.h>

OS_ENUM(qos_class, unsigned int, QOS_CLASS_UNSPECIFIED = 0x00, QOS_CLASS_BACKGROUND = 0x09,
        QOS_CLASS_UTILITY = 0x11, QOS_CLASS_DEFAULT = 0x15, QOS_CLASS_USER_INITIATED = 0x19,
        QOS_CLASS_USER_INTERACTIVE = 0x21);

#define QOS_MIN_RELATIVE_PRIORITY (-15)

// The class of the queue that the caller runs on, and that of the main queue.
OS_EXPORT qos_class_t qos_class_self(void);
OS_EXPORT qos_class_t qos_class_main(void);

#endif
