# shellcheck shell=bash
# Bash completion for quince, which itself lists the words that can come next.

_quince() {
    local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}
    local tool=${COMP_WORDS[0]} command=${COMP_WORDS[1]} words=
    [ "$previous" != = ] || previous=${COMP_WORDS[COMP_CWORD - 2]}
    [ "$current" != = ] || current=
    if [ "$COMP_CWORD" = 1 ] || [ "$command" = help ]; then
        words=$("$tool" help --words 2>/dev/null)
    elif [[ $current == -* ]]; then
        words=$("$tool" help --words "$command" 2>/dev/null)
    elif [[ $previous == --* ]]; then
        words=$("$tool" help --words "$command" "$previous" 2>/dev/null)
    fi
    local word
    COMPREPLY=()
    for word in $words; do
        [[ $word != "$current"* ]] || COMPREPLY+=("$word")
    done
}

complete -o default -F _quince quince
