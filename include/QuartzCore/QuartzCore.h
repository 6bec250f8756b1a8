// Of QuartzCore, Quince has only the clock.
#include <Foundation/Foundation.h>
#include <QuartzCore/CABase.h>
