// Feeds bytes to the readers, and what they accept to every analysis. Nothing that an input names
// is opened: its dependencies stay unresolved.
#include "tool/analysis/diff.h"
#include "tool/analysis/effects.h"
#include "tool/analysis/evidence/link_map.h"
#include "tool/analysis/why.h"
#include "tool/container/bundle.h"
#include "tool/container/plist.h"
#include "tool/model/counts.h"
#include "tool/support/message.h"
#include "tool/support/text.h"

static void ask_about(struct study *study, const char *class_name, const char *category) {
    for (enum question_kind kind = QUESTION_CLASS; kind <= QUESTION_METHOD; kind++)
        answer_question(study, (struct question){kind, "", class_name, category, "greet", 0});
}

static void analyze(const struct program *program, enum linker linker) {
    struct study *study = study_program(program, (struct link_options){.linker = linker});
    struct snapshot snapshot = take_snapshot(study);
    compare_builds(&snapshot, &snapshot, &(struct policy){0});
    FOR_EACH (finding, snapshot.findings)
        printable(finding.name);
    effects_of(study, list_steps(study));
    const struct launch *launch = study->launches.items[0];
    stray_names(study, launch->order.items[0]->image);
    if (launch->nodes.count)
        ask_about(study, launch->nodes.items[0]->name, "Chat");
}

// What the analyses ask for only when they need it.
static void read_every_table(struct image *image) {
    struct view *view = image->view;
    count_image(image);
    referenced_selectors(image);
    view_imports(view);
    view_export(view, "main");
    view_data_in_code(view);
    view_relocation_in(view, (struct span){view->base, view->file.size});
    address_vector starts = view_function_starts(view);
    FOR_EACH (start, starts)
        view_name_at(view, start);
    FOR_EACH (section, view->sections) {
        view_stub_target(view, section.address);
        view_probe_string(view, view_probe_pointer(view, section.address).address);
    }
}

static void read_and_analyze(struct bytes file) {
    struct binary binary = open_binary("input", file, (struct request){0});
    image_vector images = {0};
    FOR_EACH (view, binary.views) {
        read_image(view, DETAIL_OUTLINE);
        APPEND(images, read_image(view, DETAIL_FULL));
    }
    if (!images.count)
        return;
    struct image *image = images.items[0];
    struct program program = {.unread = binary.unread, .format = image->format};
    struct process process = {.name = "input"};
    struct module module = {.view = image->view, .image = image};
    APPEND(process.modules, &module);
    if (image->kind == IMAGE_OBJECT) {
        program.objects = images;
        program.planned = &process;
        enum linker last = image->format == FORMAT_ELF ? LINKER_LD64 : LINKER_APPLE;
        for (enum linker linker = LINKER_UNSTATED; linker <= last; linker++)
            analyze(&program, linker);
    } else {
        APPEND(program.processes, &process);
        analyze(&program, LINKER_UNSTATED);
    }
    read_every_table(image);
}

static void open_zip(struct bytes file) {
    struct files files = {0};
    struct survey survey = {.files = &files};
    mount_zip(&files, "input", file);
    survey_path(&survey, "input");
    FOR_EACH (binary, survey.binaries)
        read_and_analyze(file_read(&files, binary.path));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static jmp_buf failure;
    fail_by_jumping(&failure);
    if (!setjmp(failure)) {
        struct bytes file = {data, size};
        if (size && *data == 'b')
            parse_plist("input", file);
        else if (size && (*data == '-' || *data == '{'))
            read_text_stubs("input", file);
        else if (size && (*data == '#' || *data == ' ' || *data == '\n'))
            map_names_at(parse_link_map("input", file), 0x1000);
        else if (is_zip(file))
            open_zip(file);
        else
            read_and_analyze(file);
    }
    arena_reset();
    return 0;
}
