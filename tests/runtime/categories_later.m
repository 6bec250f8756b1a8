#include "categories.h"

@interface Person (Late) <Late>
@property(readonly) int late;
@end
@implementation Person (Late)
@dynamic late;
NOTE_LOAD("Person(Late)");
ANSWER(who, "Late");
CLASS_ANSWER(who, "+Late");
@end

@implementation Student (Late)
NOTE_LOAD("Student(Late)");
ANSWER(who, "Student(Late)");
@end

@implementation First (Late)
CLASS_ANSWER(extra, "First(Late)");
@end
