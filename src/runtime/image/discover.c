// Finds images by their notes, and orders them as the loader orders constructors.
#include "runtime/image/discover.h"

#include <dlfcn.h>
#include <errno.h>
#include <limits.h>
#include <link.h>
#include <unistd.h>

// Anything that the loader has loaded: a plain C library can stand between two images.
struct object {
    const ElfW(Dyn) * dynamic;
    const char *strings;
    const char *file_name, *soname;
    struct image *image; // If it is a new one.
    bool is_visited;
};

struct survey {
    VECTOR(struct object) objects; // In load order.
    unsigned new_count;
    struct table by_name; // From the hash of a file name or soname to the object.
    struct discovery result;
};

static const ElfW(Dyn) * find_tag(const ElfW(Dyn) * entry, ElfW(Sxword) tag) {
    for (; entry && entry->d_tag != DT_NULL; entry++)
        if (entry->d_tag == tag)
            return entry;
    return NULL;
}

static const struct image_note *find_note(const char *notes, const ElfW(Phdr) * segment) {
    size_t alignment = segment->p_align == 8 ? 8 : 4;
    for (size_t at = 0; at + sizeof(ElfW(Nhdr)) <= segment->p_memsz;) {
        const ElfW(Nhdr) *header = (const ElfW(Nhdr) *)(notes + at);
        size_t content = round_up(at + sizeof *header + header->n_namesz, alignment);
        at = round_up(content + header->n_descsz, alignment);
        if (header->n_type == IMAGE_NOTE_TYPE && header->n_namesz == sizeof IMAGE_NOTE_OWNER &&
            at <= segment->p_memsz && !memcmp(header + 1, IMAGE_NOTE_OWNER, header->n_namesz))
            return (const struct image_note *)(notes + content);
    }
    return NULL;
}

static const char *executable_path(char buffer[static PATH_MAX]) {
    int saved_errno = errno;
    ssize_t length = readlink("/proc/self/exe", buffer, PATH_MAX - 1);
    errno = saved_errno;
    if (length <= 0)
        return program_invocation_name;
    buffer[length] = '\0';
    return buffer;
}

// Returns null for an image that is mapped already, or that another thread has yet to relocate.
static struct image *create_image(const char *loader_name, const struct image_note *note,
                                  const ElfW(Dyn) * dynamic) {
    struct dl_find_object found;
    if (_dl_find_object((void *)note, &found) != 0)
        return NULL;
    char buffer[PATH_MAX];
    if (note->version < 1 || note->version > IMAGE_NOTE_VERSION_COMPACT)
        fatal("%s has note version %u, and this runtime reads up to %d: install a newer Quince",
              *loader_name ? loader_name : executable_path(buffer), note->version,
              IMAGE_NOTE_VERSION_COMPACT);
    if (LOAD_RELAXED(*note_slot(note)))
        return NULL;
    const char *path = *loader_name ? loader_name : executable_path(buffer);
    struct image *image = allocate(sizeof *image + strlen(path) + 1);
    memcpy(image->path, path, strlen(path));
    image->note = note;
    image->link_map = found.dlfo_link_map;
    const ElfW(Dyn) *flags = find_tag(dynamic, DT_FLAGS_1);
    image->is_bundle = *loader_name && !(flags && flags->d_un.d_val & DF_1_NODELETE);
    return image;
}

static void read_dynamic(struct object *object, uintptr_t bias) {
    const ElfW(Dyn) *strings = find_tag(object->dynamic, DT_STRTAB);
    const ElfW(Dyn) *soname = find_tag(object->dynamic, DT_SONAME);
    if (!strings)
        return;
    // The loader relocates this address, except where the section is read-only, as in the vDSO.
    uintptr_t address = strings->d_un.d_ptr;
    object->strings = (const char *)(address < bias ? address + bias : address);
    object->soname = soname ? object->strings + soname->d_un.d_val : NULL;
}

static int survey_object(struct dl_phdr_info *info, size_t size __attribute__((unused)),
                         void *data) {
    struct survey *survey = data;
    struct object object = {.file_name = basename(info->dlpi_name)};
    const struct image_note *note = NULL;
    uintptr_t start = UINTPTR_MAX, end = 0;
    for (const ElfW(Phdr) *segment = info->dlpi_phdr; segment < info->dlpi_phdr + info->dlpi_phnum;
         segment++) {
        uintptr_t address = info->dlpi_addr + segment->p_vaddr;
        if (segment->p_type == PT_DYNAMIC) {
            object.dynamic = (const ElfW(Dyn) *)address;
        } else if (segment->p_type == PT_NOTE && !note) {
            note = find_note((const char *)address, segment);
        } else if (segment->p_type == PT_LOAD) {
            start = address < start ? address : start;
            end = address + segment->p_memsz > end ? address + segment->p_memsz : end;
        }
    }
    read_dynamic(&object, info->dlpi_addr);
    object.image = note ? create_image(info->dlpi_name, note, object.dynamic) : NULL;
    if (object.image) {
        object.image->start = start;
        object.image->size = end - start;
        survey->new_count++;
    }
    if (!survey->result.cxx_library && (!strncmp(object.file_name, "libstdc++.so", 12) ||
                                        !strncmp(object.file_name, "libc++abi.so", 12)))
        survey->result.cxx_library = duplicate_string(info->dlpi_name);
    VECTOR_PUSH(survey->objects, object);
    return 0;
}

static const void *hash_of(const char *name) {
    return hash_name(name, strlen(name));
}

static void visit(struct survey *survey, struct object *object) {
    if (!object || object->is_visited)
        return;
    object->is_visited = true;
    // With one new image, there is nothing to put in order.
    const ElfW(Dyn) *needed = survey->new_count > 1 ? object->dynamic : NULL;
    for (; (needed = find_tag(needed, DT_NEEDED)); needed++) {
        const char *name = basename(object->strings + needed->d_un.d_val);
        visit(survey, table_get(&survey->by_name, hash_of(name)));
    }
    if (object->image)
        VECTOR_PUSH(survey->result.images, object->image);
}

static void index_by_name(struct survey *survey) {
    for (uint32_t i = survey->objects.count; i-- > 0;) {
        struct object *object = &survey->objects.items[i];
        table_set(&survey->by_name, hash_of(object->file_name), object);
        if (object->soname)
            table_set(&survey->by_name, hash_of(object->soname), object);
    }
}

// Nothing is unloaded meanwhile: the caller is a constructor, at launch or under the loader's lock.
struct discovery discover_images(void) {
    ASSERT_NO_LOCKS();
    struct survey survey = {0};
    dl_iterate_phdr(survey_object, &survey);
    if (survey.new_count > 1)
        index_by_name(&survey);
    // glibc's order: depth first from the last object loaded, each after its dependencies (R16).
    for (uint32_t i = survey.objects.count; i-- > 0;)
        visit(&survey, &survey.objects.items[i]);
    table_clear(&survey.by_name);
    free(survey.objects.items);
    return survey.result;
}
