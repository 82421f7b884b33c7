#!/bin/sh
# Runs every linter at its pinned version, and fails at the end if any did. With "format", formats instead.
# With "floor", only checks the CSS and JavaScript against the oldest supported browsers.
set -eu
cd "$(dirname "$0")/.."
tools=$PWD/.tools

# provide COMMAND VERSION INSTALLER PACKAGE puts that version of a command on PATH, installing it only if need be.
provide() {
	folder=$tools/$1-$2
	if [ ! -e "$folder/installed" ]; then
		if "$1" --version 2>/dev/null | grep -qwF "$2"; then return; fi
		echo "Installing $1 $2 into .tools/"
		rm -rf "$folder"
		"$3" "$1" "$2" "$4"
		touch "$folder/installed"
	fi
	PATH=$folder/bin:$folder/node_modules/.bin:$PATH
}

# conda-forge has the Go tools ready-made, which saves minutes of compiling.
from_go() {
	micromamba create --yes --quiet --prefix "$folder" --override-channels --channel conda-forge "$1=$2" 2>/dev/null ||
		GOBIN=$folder/bin go install "$3@v$2"
}

from_npm() {
	npm_install "$folder" "$3@$2"
}

npm_install() {
	npm install --no-save --no-audit --no-fund --ignore-scripts --loglevel error --prefix "$@"
}

# What scripts/floor needs. TypeScript 6 is the last with a stable API.
provide_floor() {
	set -- @mdn/browser-compat-data@8.1.9 css-tree@3.2.1 typescript@6.0.3 @types/css-tree@3.2.0 @types/node@20.19.0
	if [ "$(cat "$tools/floor/installed" 2>/dev/null)" != "$*" ]; then
		echo "Installing $* into .tools/"
		npm_install "$tools/floor" "$@"
		echo "$*" >"$tools/floor/installed"
	fi
	export NODE_PATH="$tools/floor/node_modules"
}

# floor holds all that a reader's browser gets to the oldest supported browsers.
floor() {
	node scripts/floor/main.js templates generator/internal/publish/preview/assets generator/internal/tex/third_party/katex
}

if [ "${1-}" = floor ]; then
	provide_floor
	floor
	exit
fi

provide biome 2.6.11 from_npm @biomejs/biome
provide golangci-lint 2.12.2 from_go github.com/golangci/golangci-lint/v2/cmd/golangci-lint
if [ "${1-}" = format ]; then
	golangci-lint fmt
	exec biome format --write
fi
provide_floor
provide tsc 7.1.2 from_npm typescript
provide actionlint 1.7.12 from_go github.com/rhysd/actionlint/cmd/actionlint

failed=
lint() {
	echo "$*"
	"$@" || failed="$failed $1"
}

lint biome check --error-on-warnings
lint tsc --project tsconfig.json
lint tsc --project generator/internal/tex/tsconfig.json
lint tsc --project scripts/floor/tsconfig.json
lint node --test-reporter dot scripts/floor/floor.test.js
lint floor
lint actionlint .github/workflows/*.yml generator/internal/publish/scaffold/pages.yml
lint go vet ./...
lint golangci-lint run --allow-parallel-runners

if [ -n "$failed" ]; then
	echo "Failed:$failed" >&2
	exit 1
fi
