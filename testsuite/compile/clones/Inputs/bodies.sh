#!/bin/sh
# Usage: bodies.sh FILE PATTERN COUNT
# Succeeds if the function symbols whose names match PATTERN have COUNT bodies between them.
found=$(readelf --syms --wide "$1" |
  awk -v pattern="$2" '$4 == "FUNC" && $8 ~ pattern && $8 !~ /resolver|cold/ { print $2, $7 }' |
  sort -u | wc -l)
[ "$found" = "$3" ] || { echo "$2 has $found bodies, not $3" >&2 && exit 1; }
