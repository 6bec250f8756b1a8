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

// False unless the text is Person, Person(Chat), -[Person greet] or +[Person(Chat) load].
bool parse_question(const char *text, struct question *question);

struct answer {
    const char *process;
    const char *verdict; // One word for programs. docs/commands.md lists them.
    struct fact headline;
    definition_vector definitions; // For a method: the winner first.
    bool is_unsettled;
    fact_vector statements;
    struct fact advice; // Or FACT_NONE.
};
typedef VECTOR(struct answer) answer_vector;

// One answer for each process that has the class, or for each category of the name. None if the
// files do not mention the class. A Swift class may be named as in its source.
answer_vector answer_question(struct study *study, struct question question);
// One for each initializer that has the name, as in its source or as a symbol.
answer_vector explain_initializers(struct study *study, const char *name);
const char *similar_class(const struct study *study, const char *name); // Or null.

// What the parts of the analysis share.
#define STATE(answer, ...) APPEND((answer)->statements, FACT(__VA_ARGS__))
// Says when a +load runs. `members` are those of the class or category that it stands in.
void state_turn(struct study *study, struct answer *answer, const struct launch *launch,
                const struct members *members);
struct answer explain_class(struct study *study, const struct launch *launch,
                            const struct class_node *node);
struct answer explain_method(struct study *study, const struct launch *launch,
                             const struct class_node *node, struct question question);
// `definer` is the class in which lookup finds the method, or null.
void state_swizzles(struct study *study, const struct launch *launch, struct question question,
                    const char *definer, struct answer *answer);
bool is_swizzled(struct study *study, const char *class_name);
answer_vector explain_category(struct study *study, struct question question);
