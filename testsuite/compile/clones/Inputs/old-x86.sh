#!/bin/sh
# Usage: old-x86.sh PROGRAM
# Runs it on a CPU without POPCNT. Some toolchains' start files are marked as needing a newer one.
objcopy --remove-section=.note.gnu.property "$1" "$1.old" 2>/dev/null
exec qemu-x86_64 -cpu core2duo "$1.old"
