# OBJC=clang meson setup build
project('hello', 'objc')

quince = dependency('quince')
greeter = shared_library('greeter', '../greeter.m', dependencies: quince)
executable('hello', '../main.m', link_with: greeter, dependencies: quince)
