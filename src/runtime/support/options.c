#include "runtime/support/options.h"

#include "runtime/support/log.h"

#include <strings.h>
#include <sys/auxv.h>
#include <unistd.h>

#define OPTION_TEXTS(name, help) {"OBJC_" #name, help},
#define FOUNDATION_OPTION_TEXTS(name, variable, help) {variable, help},
static const struct {
    const char *variable, *help;
} texts[OPTION_COUNT] = {OPTIONS(OPTION_TEXTS) FOUNDATION_OPTIONS(FOUNDATION_OPTION_TEXTS)};

uint8_t option_levels[OPTION_COUNT] = {
    [DEBUG_DUPLICATE_CLASSES] = OPTION_ON_BY_DEFAULT,
    [DEBUG_WEAK_ERRORS] = OPTION_ON_BY_DEFAULT,
};

static enum option_level parse_level(const char *value) {
    static const char enabling[][5] = {"yes", "y", "true", "on", "warn", "1"};
    for (size_t i = 0; i < LENGTH_OF(enabling); i++)
        if (strcasecmp(value, enabling[i]) == 0)
            return OPTION_ON;
    bool is_fatal = strcasecmp(value, "fatal") == 0 || strcasecmp(value, "halt") == 0;
    return is_fatal ? OPTION_FATAL : OPTION_OFF;
}

static bool any_switch_is_set(void) {
    for (char **entry = environ; entry && *entry; entry++)
        if ((**entry == 'O' && strncmp(*entry, "OBJC_", 5) == 0) ||
            (**entry == 'N' && strncmp(*entry, "NSZombie", 8) == 0))
            return true;
    return false;
}

static void describe_options(bool help, bool list_set) {
    if (help) {
        log_line("Objective-C runtime debugging. Set variable=YES to enable.");
        log_line("OBJC_HELP: describe available environment variables");
        log_line("OBJC_PRINT_OPTIONS: list which options are set");
    }
    if (list_set)
        log_line("OBJC_PRINT_OPTIONS is set");
    for (int i = 0; i < OPTION_COUNT; i++) {
        if (help)
            log_line("%s: %s", texts[i].variable, texts[i].help);
        if (list_set && option_on(i))
            log_line("%s is %s", texts[i].variable,
                     option_levels[i] == OPTION_FATAL ? "fatal" : "set");
    }
}

void options_read(void) {
    if (!any_switch_is_set() || getauxval(AT_SECURE))
        return;
    for (int i = 0; i < OPTION_COUNT; i++) {
        const char *value = getenv(texts[i].variable);
        if (value)
            option_levels[i] = parse_level(value);
    }
    describe_options(getenv("OBJC_HELP"), getenv("OBJC_PRINT_OPTIONS"));
}
