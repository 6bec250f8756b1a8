// Of CoreGraphics, Quince has only the geometry.
#include <CoreGraphics/CGGeometry.h>
