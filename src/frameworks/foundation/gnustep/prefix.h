// Comes ahead of each of GNUstep's sources. It supplies what they expect of the headers that
// Quince replaces, and of GNU's runtimes.
#pragma once

#define NO_GNUSTEP 0

#include "config.h"

#include <GNUstepBase/GNUstep.h>
#include <GNUstepBase/GSObjCRuntime.h>
#include <objc/message.h>
#include <sys/param.h>

#define GNUSTEP_BASE_VERSION 1.31.1
#define STRINGIFY(tokens) QUINCE_TEXT(tokens)
#define OBJC_STRINGIFY(tokens) @QUINCE_TEXT(tokens)
#define QUINCE_TEXT(tokens) #tokens

#define GSNOSUPERDEALLOC
#define GS_CONSUMED(object)
#define GS_UNREACHABLE() __builtin_unreachable()
#define GS_GCC_MINREQ(major, minor) 0
#define GS_WINAPI

#define CALL_NON_NULL_BLOCK(block, ...) block(__VA_ARGS__)
#define CALL_NON_NULL_BLOCK_NO_ARGS(block) block()
#define CALL_BLOCK(block, ...) ((block) ? (void)block(__VA_ARGS__) : (void)0)
#define CALL_BLOCK_NO_ARGS(block) ((block) ? (void)block() : (void)0)
#define CALL_BLOCK_RET(block, type, ...) ((block) ? (type)block(__VA_ARGS__) : (type)0)
#define CALL_BLOCK_RET_NO_ARGS(block, type) ((block) ? (type)block() : (type)0)

// Strings are built in such memory with object_setClass, which reads the isa that it replaces.
#undef alloca
#define alloca(size) memset(__builtin_alloca((size) + sizeof(Class)), 0, sizeof(Class))

#define objc_msg_lookup(object, selector) \
    class_getMethodImplementation(object_getClass(object), selector)

// One header imports its neighbour NSObject.h by that bare name, which would get past ours.
#define __NSObject_h_GNUSTEP_BASE_INCLUDE
