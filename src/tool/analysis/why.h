// Answers to `quince why`.
#pragma once

#include "tool/analysis/fate.h"

enum question_kind { QUESTION_CLASS, QUESTION_CATEGORY, QUESTION_METHOD };

struct question {
    enum question_kind kind;
    const char *text;
    const char *class_name;
    const char *category; // Or null.
    const char *selector; // Or null.
    enum side side;
};

// Fails unless the text is Person, Person(Chat), -[Person greet] or +[Person(Chat) load].
struct question parse_question(const char *text);

struct statement {
    const char *text;
    bool is_certain; // Otherwise it is inferred.
};

struct answer {
    const char *process;
    const char *verdict; // One word for programs. docs/commands.md lists them.
    const char *headline;
    definition_vector definitions; // For a method: the winner first.
    bool is_unsettled;
    VECTOR(struct statement) statements;
    const char *advice; // Or null.
};
typedef VECTOR(struct answer) answer_vector;

// One answer for each process that has the class; for a category, one in all.
answer_vector answer_question(struct study *study, struct question question);

// What the parts of the analysis share.
void state(struct answer *answer, bool is_certain, const char *pattern, ...)
    __attribute__((format(printf, 3, 4)));
// Says when a +load runs. `members` are those of the class or category that it stands in.
void state_turn(struct answer *answer, const struct launch *launch, const struct members *members);
struct answer explain_category(struct study *study, struct question question);
