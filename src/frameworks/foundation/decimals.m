// Decimals as text. GNUstep writes 9876543210 as 9.87654321E9 and zero as 0.0. Apple never uses an
// exponent, and libraries read the text back as an integer.
#include "frameworks/foundation/seam.h"

NSString *GSDecimalStringWithExponent(const NSDecimal *decimal, NSDictionary *locale);
void GSDecimalFromShortString(NSDecimal *result, NSString *text, NSDictionary *locale);

static NSString *zeroes(NSInteger count) {
    return [@"" stringByPaddingToLength:MAX(count, 0) withString:@"0" startingAtIndex:0];
}

// The text has one digit before its point, if it has a point.
static NSString *without_exponent(NSString *text, NSInteger exponent) {
    NSString *sign = [text hasPrefix:@"-"] ? @"-" : @"";
    NSString *digits =
        [[text substringFromIndex:sign.length] stringByReplacingOccurrencesOfString:@"."
                                                                         withString:@""];
    NSInteger whole = exponent + 1, count = (NSInteger)digits.length;
    if (whole <= 0)
        return [NSString stringWithFormat:@"%@0.%@%@", sign, zeroes(-whole), digits];
    if (whole >= count)
        return [NSString stringWithFormat:@"%@%@%@", sign, digits, zeroes(whole - count)];
    return [NSString stringWithFormat:@"%@%@.%@", sign, [digits substringToIndex:whole],
                                      [digits substringFromIndex:whole]];
}

NSString *NSDecimalString(const NSDecimal *decimal, NSDictionary *locale) {
    NSArray<NSString *> *parts =
        [GSDecimalStringWithExponent(decimal, nil) componentsSeparatedByString:@"E"];
    NSString *text = parts.count > 1 ? without_exponent(parts[0], parts[1].integerValue) : parts[0];
    if ([text isEqual:@"0.0"])
        return @"0";
    NSString *point = [locale objectForKey:NSDecimalSeparator];
    return point ? [text stringByReplacingOccurrencesOfString:@"." withString:point] : text;
}

// The same number with no more digits than fit, or "NaN" if it is too large or too small.
static NSString *shortened(const char *text, const char *point) {
    char digits[NSDecimalMaxDigit + 1] = "0";
    size_t count = 0;
    long exponent = 0;
    bool is_negative = *text == '-', is_fraction = false;
    text += strspn(text, " +-");
    for (; isdigit(*text) || (!is_fraction && *text && *text == *point); text++) {
        if (!isdigit(*text)) {
            is_fraction = true;
        } else if (count == NSDecimalMaxDigit) {
            exponent += !is_fraction;
        } else {
            if (count > 0 || *text != '0')
                digits[count++] = *text;
            exponent -= is_fraction;
        }
    }
    if (*text == 'e' || *text == 'E')
        exponent += MAX(MIN(strtol(text + 1, NULL, 10), INT_MAX), INT_MIN);
    for (; count > 0 && digits[count - 1] == '0' && exponent < SCHAR_MAX; exponent++)
        digits[--count] = 0;
    if (count == 0)
        return @"0";
    if (exponent < SCHAR_MIN || exponent > SCHAR_MAX)
        return @"NaN";
    return [NSString stringWithFormat:@"%s%sE%ld", is_negative ? "-" : "", digits, exponent];
}

// GNUstep's writes every digit into a buffer that has room for only so many.
void NSDecimalFromString(NSDecimal *result, NSString *text, NSDictionary *locale) {
    if (text.length > NSDecimalMaxDigit) {
        NSString *point = [locale objectForKey:NSDecimalSeparator];
        bool has_digit = strpbrk(text.UTF8String, "0123456789") != NULL;
        text = has_digit ? shortened(text.UTF8String, point ? point.UTF8String : ".") : @"NaN";
    }
    GSDecimalFromShortString(result, text, locale);
}
