// Points, sizes and rectangles. Nothing else of CoreGraphics is here.
#ifndef QUINCE_COREGRAPHICS_CGGEOMETRY_H
#define QUINCE_COREGRAPHICS_CGGEOMETRY_H

#include <CoreFoundation/CFBase.h>
#include <CoreFoundation/CFCGTypes.h>

#define CG_EXTERN CF_EXPORT
#define CG_INLINE CF_INLINE

CG_EXTERN const CGPoint CGPointZero;
CG_EXTERN const CGSize CGSizeZero;
CG_EXTERN const CGRect CGRectZero, CGRectNull, CGRectInfinite;
CG_EXTERN const CGAffineTransform CGAffineTransformIdentity;

CG_INLINE CGPoint CGPointMake(CGFloat x, CGFloat y) {
    CGPoint point = {x, y};
    return point;
}

CG_INLINE CGSize CGSizeMake(CGFloat width, CGFloat height) {
    CGSize size = {width, height};
    return size;
}

CG_INLINE CGVector CGVectorMake(CGFloat dx, CGFloat dy) {
    CGVector vector = {dx, dy};
    return vector;
}

CG_INLINE CGRect CGRectMake(CGFloat x, CGFloat y, CGFloat width, CGFloat height) {
    CGRect rect = {{x, y}, {width, height}};
    return rect;
}

CG_INLINE CGAffineTransform CGAffineTransformMake(CGFloat a, CGFloat b, CGFloat c, CGFloat d,
                                                  CGFloat tx, CGFloat ty) {
    CGAffineTransform transform = {a, b, c, d, tx, ty};
    return transform;
}

CG_INLINE bool CGPointEqualToPoint(CGPoint a, CGPoint b) {
    return a.x == b.x && a.y == b.y;
}

CG_INLINE bool CGSizeEqualToSize(CGSize a, CGSize b) {
    return a.width == b.width && a.height == b.height;
}

// A rectangle with a negative width or height means the same as its standard form, which has none.
CG_EXTERN CGRect CGRectStandardize(CGRect rect);
CG_EXTERN CGFloat CGRectGetMinX(CGRect rect), CGRectGetMidX(CGRect rect),
    CGRectGetMaxX(CGRect rect);
CG_EXTERN CGFloat CGRectGetMinY(CGRect rect), CGRectGetMidY(CGRect rect),
    CGRectGetMaxY(CGRect rect);
CG_EXTERN CGFloat CGRectGetWidth(CGRect rect), CGRectGetHeight(CGRect rect);
CG_EXTERN bool CGRectIsEmpty(CGRect rect), CGRectIsNull(CGRect rect), CGRectIsInfinite(CGRect rect);
CG_EXTERN bool CGRectEqualToRect(CGRect a, CGRect b), CGRectIntersectsRect(CGRect a, CGRect b);
CG_EXTERN bool CGRectContainsPoint(CGRect rect, CGPoint point);
CG_EXTERN bool CGRectContainsRect(CGRect outer, CGRect inner);
CG_EXTERN CGRect CGRectInset(CGRect rect, CGFloat dx, CGFloat dy);
CG_EXTERN CGRect CGRectOffset(CGRect rect, CGFloat dx, CGFloat dy);
CG_EXTERN CGRect CGRectIntegral(CGRect rect);
CG_EXTERN CGRect CGRectUnion(CGRect a, CGRect b), CGRectIntersection(CGRect a, CGRect b);

#endif
