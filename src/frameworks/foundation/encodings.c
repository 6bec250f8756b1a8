// Keeps the first string of a process cheap. GNUstep would ask ICU for the encoding of C strings,
// and try each of its encodings with iconv_open, which loads a module every time. gnustep.cmake
// sends its calls of iconv here, where those trials wait until something is converted.
#include <errno.h>
#include <iconv.h>
#include <stdlib.h>
#include <string.h>

#define NOT_OPEN ((iconv_t)-1)

// The names outlive it: they are constants, or in GNUstep's table of encodings.
struct converter {
    const char *to, *from;
    iconv_t handle;
};

unsigned long GSPrivateDefaultCStringEncoding(void);
iconv_t late_iconv_open(const char *to, const char *from);
size_t late_iconv(iconv_t converter, char **in, size_t *in_left, char **out, size_t *out_left);
int late_iconv_close(iconv_t converter);

// As on a Mac, paths and arguments are UTF-8 whatever the locale is.
unsigned long GSPrivateDefaultCStringEncoding(void) {
    enum { NSUTF8StringEncoding = 4 };
    return NSUTF8StringEncoding;
}

// glibc transliterates into every encoding that it has, and converts ASCII to each.
iconv_t late_iconv_open(const char *to, const char *from) {
    iconv_t handle = NOT_OPEN;
    if (!strstr(to, "//TRANSLIT") && strcmp(from, "ASCII") != 0 &&
        (handle = iconv_open(to, from)) == NOT_OPEN)
        return NOT_OPEN;
    struct converter *converter = malloc(sizeof *converter);
    if (!converter)
        abort();
    *converter = (struct converter){to, from, handle};
    return converter;
}

size_t late_iconv(iconv_t converter, char **in, size_t *in_left, char **out, size_t *out_left) {
    struct converter *late = converter;
    if (late->handle == NOT_OPEN && (late->handle = iconv_open(late->to, late->from)) == NOT_OPEN) {
        errno = EBADF;
        return (size_t)-1;
    }
    return iconv(late->handle, in, in_left, out, out_left);
}

int late_iconv_close(iconv_t converter) {
    iconv_t handle = ((struct converter *)converter)->handle;
    free(converter);
    return handle == NOT_OPEN ? 0 : iconv_close(handle);
}
