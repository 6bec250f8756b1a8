#!/bin/sh
# usage: link-with-quince.sh QUINCE CLANG ARGUMENT...    CMake's link command, run by `quince cc`
quince=$1
export QUINCE_CLANG="$2"
shift 2
exec "$quince" cc "$@"
