#include "tool/report/layout.h"

#include "tool/analysis/demangle.h"
#include "tool/support/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

// One long name should not push every other row's next column far away.
enum { WIDEST_ALIGNED = 64, WIDEST_PARAGRAPH = 110, NARROWEST_PARAGRAPH = 40 };

static bool has_output;

static bool uses_colour(void) {
    static int answer = -1;
    if (answer < 0) {
        const char *refusal = getenv("NO_COLOR");
        answer = isatty(STDOUT_FILENO) && !(refusal && *refusal) && !same(getenv("TERM"), "dumb");
    }
    return answer;
}

static size_t width_of(const char *text) {
    size_t width = 0;
    for (text = printable(with_swift_names(text)); *text; text++)
        width += (*text & 0xc0) != 0x80;
    return width;
}

void put(enum style style, const char *text) {
    static const int codes[] = {
        [BOLD] = 1, [DIM] = 2, [RED] = 31, [GREEN] = 32, [YELLOW] = 33, [CYAN] = 36};
    text = with_swift_names(text);
    if (style != PLAIN && *text && uses_colour())
        printf("\033[%dm%s\033[0m", codes[style], printable(text));
    else
        fputs(printable(text), stdout);
    has_output = true;
}

void put_line(enum style style, const char *text) {
    put(style, text);
    putchar('\n');
}

// 0 unless output goes to a terminal. In a log or a pipe, whole lines are easier to search.
static size_t wrapping_width(void) {
    struct winsize size;
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0 || size.ws_col < NARROWEST_PARAGRAPH)
        return 0;
    return size.ws_col < WIDEST_PARAGRAPH ? size.ws_col : WIDEST_PARAGRAPH;
}

void put_paragraph(enum style label_style, const char *label, const char *text) {
    put(label_style, label);
    size_t limit = wrapping_width(), indent = width_of(label), column = indent;
    if (!limit) {
        put_line(PLAIN, text);
        return;
    }
    string_vector words = split(text, " ");
    FOR_EACH (word, words) {
        if (word_at && column + 1 + width_of(word) >= limit) {
            printf("\n%*s", (int)indent, "");
            column = indent;
        } else if (word_at) {
            putchar(' ');
            column++;
        }
        put(PLAIN, word);
        column += width_of(word);
    }
    putchar('\n');
}

void begin_block(void) {
    if (has_output)
        putchar('\n');
}

void put_ending(string_vector notes, enum style style, const char *summary) {
    begin_block();
    FOR_EACH (note, notes)
        put_paragraph(DIM, "note: ", note);
    put_line(style, summary);
}

static size_t used_columns(const struct row *row) {
    size_t count = 0;
    for (size_t column = 0; column < MAX_COLUMNS && row->cells[column].text; column++)
        if (*row->cells[column].text)
            count = column + 1;
    return count;
}

void put_rows(const char *indent, row_vector rows) {
    size_t widths[MAX_COLUMNS] = {0};
    FOR_EACH (row, rows) {
        for (size_t column = 0, count = used_columns(&row); column < count; column++) {
            size_t width = width_of(row.cells[column].text);
            if (width > widths[column] && width <= WIDEST_ALIGNED)
                widths[column] = width;
        }
    }
    FOR_EACH (row, rows) {
        put(PLAIN, indent);
        for (size_t column = 0, count = used_columns(&row); column < count; column++) {
            struct cell cell = row.cells[column];
            size_t width = width_of(cell.text);
            put(cell.style, cell.text);
            if (column + 1 < count && (widths[column] || width))
                printf("%*s", 2 + (int)(width < widths[column] ? widths[column] - width : 0), "");
        }
        putchar('\n');
        FOR_EACH (detail, row.details) {
            printf("%s    ", indent);
            put_line(PLAIN, detail);
        }
    }
}
