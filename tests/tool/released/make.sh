#!/bin/sh
# How the files in this folder were made, with the quince of the first release on the PATH. They
# stand for what users have stored, so they are never made again. A later release adds a folder.
set -eu
flags="-w -O1 -fPIC -Wl,-z,noseparate-code,--strip-debug"
# shellcheck disable=SC2086
{
    quince cc $flags -c kit.m chat.m main.m
    ar qcsD libchat.a chat.o
    for mode in off safe; do
        mkdir -p $mode
        quince cc $flags --merge=$mode -shared kit.o -o $mode/libkit.so
        quince cc $flags --merge=$mode main.o -ObjC libchat.a -L$mode -lkit -o $mode/app \
            -Wl,-rpath,\$ORIGIN
    done
}
quince baseline safe/app -o baseline.json
quince loads --format json safe/app -o loads.json
quince trace --format json -o trace.json safe/app
rm chat.o
