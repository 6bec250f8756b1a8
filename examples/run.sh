#!/bin/bash
# usage: examples/run.sh QUINCE EXAMPLE.m...
# Each example ends with a transcript in comments. This runs its commands, shows what they print,
# and fails if that differs. EXAMPLE_FLAGS adds flags to each compilation.
set -euo pipefail

tool=$(realpath "$1")
shift
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cp "$(dirname "$0")"/*.[mh] "$scratch"

# shellcheck disable=SC2317 # The transcripts call it.
quince() {
    local flags=()
    case $1 in cc | run) read -ra flags <<<"${EXAMPLE_FLAGS-}" ;; esac
    "$tool" "$1" "${flags[@]}" "${@:2}"
}

failed=0
for example in "$@"; do
    printf '\n== %s\n' "$(sed -n '1s|^// ||p' "$example")"
    expected=$(sed -n '\|^// \$ |,$s|^// \?||p' "$example")
    actual=$(
        cd "$scratch"
        while read -r command; do
            echo "\$ $command"
            eval "$command" 2>&1 </dev/null || echo "exit status $?"
        done < <(sed -n 's/^\$ //p' <<<"$expected")
    )
    echo "$actual"
    if [ -z "$expected" ] || ! diff <(echo "$expected") <(echo "$actual") >&2; then
        echo "$example does not print what its transcript says" >&2
        failed=1
    fi
done
exit $failed
