// Replaces two functions of GNUstep's NSHFSFileTypes.m, which return nothing. The text of a
// four-character code has single quotes around it.
#include "frameworks/foundation/seam.h"

NSString *NSFileTypeForHFSTypeCode(NSUInteger code) {
    uint8_t bytes[] = {'\'', code >> 24, code >> 16, code >> 8, code, '\''};
    if (code == 0)
        return @"''";
    return [[[NSString alloc] initWithBytes:bytes
                                     length:sizeof bytes
                                   encoding:NSMacOSRomanStringEncoding] autorelease];
}

NSUInteger NSHFSTypeCodeFromFileType(NSString *text) {
    NSData *data = [text dataUsingEncoding:NSMacOSRomanStringEncoding];
    const uint8_t *bytes = data.bytes;
    if (data.length != 6 || bytes[0] != '\'' || bytes[5] != '\'')
        return 0;
    return (uint32_t)bytes[1] << 24 | bytes[2] << 16 | bytes[3] << 8 | bytes[4];
}
