// Feeds bytes to the readers, and what they accept to every analysis. Nothing that an input names
// is opened: its dependencies stay unresolved.
#include "tool/analysis/diff.h"
#include "tool/analysis/why.h"
#include "tool/container/bundle.h"
#include "tool/container/plist.h"
#include "tool/support/message.h"
#include "tool/support/text.h"

static void ask_about(struct study *study, const char *class_name, const char *category) {
    for (enum question_kind kind = QUESTION_CLASS; kind <= QUESTION_METHOD; kind++)
        answer_question(study, (struct question){kind, "", class_name, category, "greet", 0});
}

static void analyze(const struct program *program, enum linker linker) {
    struct study *study = study_program(program, (struct link_options){.linker = linker});
    struct snapshot snapshot = take_snapshot(study);
    compare(&snapshot, &snapshot);
    FOR_EACH (finding, snapshot.findings)
        printable(finding.name);
    const struct launch *launch = study->launches.items[0];
    stray_names(study, launch->order.items[0]->image);
    if (launch->nodes.count)
        ask_about(study, launch->nodes.items[0]->name, "Chat");
}

static void read_and_analyze(struct bytes file) {
    read_binary("input", file, (struct request){.detail = DETAIL_OUTLINE});
    struct binary binary = read_binary("input", file, (struct request){.detail = DETAIL_FULL});
    if (!binary.images.count)
        return;
    struct image *image = binary.images.items[0];
    struct program program = {.unread = binary.unread, .format = image->format};
    if (image->kind == IMAGE_OBJECT) {
        program.objects = binary.images;
        for (enum linker linker = LINKER_UNSTATED; linker <= LINKER_LLD; linker++)
            analyze(&program, linker);
        return;
    }
    struct process process = {.name = "input"};
    struct module module = {.image = image};
    APPEND(process.modules, &module);
    APPEND(program.processes, &process);
    analyze(&program, LINKER_UNSTATED);
}

static void open_zip(struct bytes file) {
    struct files files = {0};
    struct survey survey = {.files = &files};
    mount_zip(&files, "input", file);
    survey_path(&survey, "input");
    FOR_EACH (path, survey.binaries)
        read_and_analyze(file_read(&files, path));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static jmp_buf failure;
    fail_by_jumping(&failure);
    if (!setjmp(failure)) {
        struct bytes file = {data, size};
        if (size && *data == 'b')
            parse_plist("input", file);
        else if (is_zip(file))
            open_zip(file);
        else
            read_and_analyze(file);
    }
    arena_reset();
    return 0;
}
