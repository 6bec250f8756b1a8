#pragma once

#include "support.h"

@protocol Own
@end
@protocol Early
@end
@protocol Late
@end

@interface Person : NSObject <Own>
@property(readonly) int own;
@property(readonly) int repeated;
@end

DECLARE_CLASS(Student, Person);
DECLARE_CLASS(First, NSObject);
DECLARE_CLASS(Second, NSObject);
