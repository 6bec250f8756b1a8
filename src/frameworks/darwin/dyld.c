// dyld's list of images, from the ELF loader's.
#include <limits.h>
#include <link.h>
#include <mach-o/dyld.h>
#include <pthread.h>
#include <string.h>
#include <unistd.h>

static char program_path[PATH_MAX];

static void read_program_path(void) {
    if (readlink("/proc/self/exe", program_path, sizeof program_path - 1) < 0)
        program_path[0] = 0;
}

static const char *get_program_path(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, read_program_path);
    return program_path;
}

struct search {
    uint32_t wanted, passed;
    const char *name;
    uintptr_t header, slide;
};

static int visit(struct dl_phdr_info *image, size_t size, void *context) {
    (void)size;
    struct search *search = context;
    if (search->passed++ != search->wanted)
        return 0;
    search->name = search->wanted == 0 ? get_program_path() : image->dlpi_name;
    search->slide = image->dlpi_addr;
    for (int i = 0; i < image->dlpi_phnum; i++)
        if (image->dlpi_phdr[i].p_type == PT_LOAD && image->dlpi_phdr[i].p_offset == 0)
            search->header = image->dlpi_addr + image->dlpi_phdr[i].p_vaddr;
    return 1;
}

static struct search find_image(uint32_t index) {
    struct search search = {.wanted = index};
    dl_iterate_phdr(visit, &search);
    return search;
}

uint32_t _dyld_image_count(void) {
    return find_image(UINT32_MAX).passed;
}

const char *_dyld_get_image_name(uint32_t index) {
    return find_image(index).name;
}

const struct mach_header *_dyld_get_image_header(uint32_t index) {
    return (const struct mach_header *)find_image(index).header;
}

intptr_t _dyld_get_image_vmaddr_slide(uint32_t index) {
    return find_image(index).slide;
}

int _NSGetExecutablePath(char *buffer, uint32_t *size) {
    size_t needed = strlcpy(buffer, get_program_path(), *size) + 1;
    if (needed <= *size)
        return 0;
    *size = needed;
    return -1;
}
