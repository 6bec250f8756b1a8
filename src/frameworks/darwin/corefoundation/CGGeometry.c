// Rectangles.
#include <CoreGraphics/CGGeometry.h>
#include <math.h>

const CGPoint CGPointZero = {0, 0};
const CGSize CGSizeZero = {0, 0};
const CGRect CGRectZero = {{0, 0}, {0, 0}};
const CGRect CGRectNull = {{INFINITY, INFINITY}, {0, 0}};
const CGRect CGRectInfinite = {{-CGFLOAT_MAX / 2, -CGFLOAT_MAX / 2}, {CGFLOAT_MAX, CGFLOAT_MAX}};
const CGAffineTransform CGAffineTransformIdentity = {1, 0, 0, 1, 0, 0};

CGFloat CGRectGetWidth(CGRect rect) {
    return fabs(rect.size.width);
}

CGFloat CGRectGetHeight(CGRect rect) {
    return fabs(rect.size.height);
}

CGFloat CGRectGetMinX(CGRect rect) {
    return rect.origin.x + fmin(rect.size.width, 0);
}

CGFloat CGRectGetMidX(CGRect rect) {
    return rect.origin.x + rect.size.width / 2;
}

CGFloat CGRectGetMaxX(CGRect rect) {
    return rect.origin.x + fmax(rect.size.width, 0);
}

CGFloat CGRectGetMinY(CGRect rect) {
    return rect.origin.y + fmin(rect.size.height, 0);
}

CGFloat CGRectGetMidY(CGRect rect) {
    return rect.origin.y + rect.size.height / 2;
}

CGFloat CGRectGetMaxY(CGRect rect) {
    return rect.origin.y + fmax(rect.size.height, 0);
}

bool CGRectIsNull(CGRect rect) {
    return rect.origin.x == INFINITY || rect.origin.y == INFINITY;
}

bool CGRectIsEmpty(CGRect rect) {
    return CGRectIsNull(rect) || rect.size.width == 0 || rect.size.height == 0;
}

bool CGRectIsInfinite(CGRect rect) {
    return CGRectEqualToRect(rect, CGRectInfinite);
}

CGRect CGRectStandardize(CGRect rect) {
    if (CGRectIsNull(rect))
        return CGRectNull;
    return CGRectMake(CGRectGetMinX(rect), CGRectGetMinY(rect), CGRectGetWidth(rect),
                      CGRectGetHeight(rect));
}

bool CGRectEqualToRect(CGRect a, CGRect b) {
    a = CGRectStandardize(a);
    b = CGRectStandardize(b);
    return CGPointEqualToPoint(a.origin, b.origin) && CGSizeEqualToSize(a.size, b.size);
}

// The null rectangle if the edges have crossed.
static CGRect between(CGFloat left, CGFloat low, CGFloat right, CGFloat high) {
    bool is_proper = left <= right && low <= high && left != INFINITY && low != INFINITY;
    return is_proper ? CGRectMake(left, low, right - left, high - low) : CGRectNull;
}

CGRect CGRectInset(CGRect rect, CGFloat dx, CGFloat dy) {
    return between(CGRectGetMinX(rect) + dx, CGRectGetMinY(rect) + dy, CGRectGetMaxX(rect) - dx,
                   CGRectGetMaxY(rect) - dy);
}

CGRect CGRectOffset(CGRect rect, CGFloat dx, CGFloat dy) {
    rect.origin = CGPointMake(rect.origin.x + dx, rect.origin.y + dy);
    return CGRectStandardize(rect);
}

CGRect CGRectIntegral(CGRect rect) {
    return between(floor(CGRectGetMinX(rect)), floor(CGRectGetMinY(rect)),
                   ceil(CGRectGetMaxX(rect)), ceil(CGRectGetMaxY(rect)));
}

CGRect CGRectUnion(CGRect a, CGRect b) {
    if (CGRectIsNull(a) || CGRectIsNull(b))
        return CGRectIsNull(a) ? b : a;
    return between(
        fmin(CGRectGetMinX(a), CGRectGetMinX(b)), fmin(CGRectGetMinY(a), CGRectGetMinY(b)),
        fmax(CGRectGetMaxX(a), CGRectGetMaxX(b)), fmax(CGRectGetMaxY(a), CGRectGetMaxY(b)));
}

CGRect CGRectIntersection(CGRect a, CGRect b) {
    return between(
        fmax(CGRectGetMinX(a), CGRectGetMinX(b)), fmax(CGRectGetMinY(a), CGRectGetMinY(b)),
        fmin(CGRectGetMaxX(a), CGRectGetMaxX(b)), fmin(CGRectGetMaxY(a), CGRectGetMaxY(b)));
}

// Rectangles that only touch do not intersect.
bool CGRectIntersectsRect(CGRect a, CGRect b) {
    return CGRectGetMinX(a) < CGRectGetMaxX(b) && CGRectGetMinX(b) < CGRectGetMaxX(a) &&
           CGRectGetMinY(a) < CGRectGetMaxY(b) && CGRectGetMinY(b) < CGRectGetMaxY(a);
}

bool CGRectContainsPoint(CGRect rect, CGPoint point) {
    return point.x >= CGRectGetMinX(rect) && point.x < CGRectGetMaxX(rect) &&
           point.y >= CGRectGetMinY(rect) && point.y < CGRectGetMaxY(rect);
}

bool CGRectContainsRect(CGRect outer, CGRect inner) {
    return CGRectIsNull(inner) || (CGRectGetMinX(inner) >= CGRectGetMinX(outer) &&
                                   CGRectGetMaxX(inner) <= CGRectGetMaxX(outer) &&
                                   CGRectGetMinY(inner) >= CGRectGetMinY(outer) &&
                                   CGRectGetMaxY(inner) <= CGRectGetMaxY(outer));
}
