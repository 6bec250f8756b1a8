// The library that the programs and plug-ins of the image tests all link.
#pragma once

#include "support.h"

@protocol Shared
@end

DECLARE_CLASS(Base, NSObject);
DECLARE_CLASS(Derived, Base);
DECLARE_CLASS(LazyBase, NSObject);

// What an image's own references lead to.
struct references {
    SEL selector;
    Protocol *protocol;
};
struct references references_of_base(void);

// What Base's +load found of the program, which loads after it.
extern BOOL program_class_was_realized, program_category_was_attached;
