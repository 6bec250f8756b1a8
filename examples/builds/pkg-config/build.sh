#!/bin/sh
# Plain clang, with the flags from pkg-config.
# shellcheck disable=SC2046,SC2016
set -e
clang -shared -fPIC ../greeter.m $(pkg-config --cflags --libs quince) -o libgreeter.so
clang ../main.m -L. -lgreeter -Wl,-rpath,'$ORIGIN' $(pkg-config --cflags --libs quince) -o hello
