#!/bin/sh
# Runs each fuzz target for the given time, since "go test" fuzzes only one at once.
set -eu
cd "$(dirname "$0")/.."

grep -r --include='*_test.go' '^func Fuzz.*\*testing\.F' generator | sort | while IFS=':(' read -r file declaration _; do
	package=./$(dirname "$file") target=${declaration#func }
	echo "$package $target"
	go test -run '^$' -fuzz "^$target\$" -fuzztime "$1" "$package" </dev/null
done
