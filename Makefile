# Building, previewing and testing need only Go. lint, fmt and vendor need npm too.

# Without git, "urok version" falls back on what Go records.
VERSION ?= $(shell test -e .git && git describe --tags --always --dirty 2>/dev/null)
FUZZTIME ?= 30s

export CGO_ENABLED ?= 0
BUILDFLAGS = -trimpath -ldflags '-s -w -X main.version=$(VERSION)'
UROK := bin/urok$(shell go env GOEXE)

.PHONY: build serve pdf check test race lint fmt fuzz bench install dist vendor clean help urok

build: urok ## Build bin/urok, then the site in public/ and the figures in figures/
	$(UROK) build $(ARGS)

serve: urok ## Preview the course as you type
	$(UROK) serve $(ARGS)

pdf: urok ## Print both books into public/, with Chromium, Chrome or Edge
	$(UROK) pdf $(ARGS)

check: urok ## Report every problem in the course, translation drift included
	$(UROK) check --strict $(ARGS)

urok: ## Build only bin/urok
	go build $(BUILDFLAGS) -o $(UROK) ./generator/cmd/urok

test: ## Run all tests, and name those that are skipped
	go run ./generator/cmd/testlog -timeout 30m $(ARGS) ./...

race: CGO_ENABLED = 1
race: ## Run the tests under the race detector, which needs a C compiler
	go run ./generator/cmd/testlog -race -timeout 30m $(ARGS) ./...

lint: ## Check the Go, JavaScript, CSS and workflows, with linters installed into .tools/
	scripts/lint.sh

fmt: ## Format the Go, JavaScript and CSS
	scripts/lint.sh format

fuzz: ## Run each fuzz target for FUZZTIME
	scripts/fuzz.sh $(FUZZTIME)

bench: ## Time building and printing a generated course, or the one in COURSE
	go run ./generator/cmd/bench $(ARGS) $(COURSE)

install: ## Install urok where "go install" does, or into PREFIX/bin
ifdef PREFIX
	go build $(BUILDFLAGS) -o "$(DESTDIR)$(PREFIX:~/%=$(HOME)/%)/bin/" ./generator/cmd/urok
else
	go install $(BUILDFLAGS) ./generator/cmd/urok
endif

dist: ## Write archives for Linux, macOS and Windows to dist/, or only for TARGETS, such as linux/amd64
	go run ./generator/cmd/dist -version '$(VERSION)' $(TARGETS)

vendor: ## Refresh the third_party folders from npm
	scripts/vendor.sh

clean: ## Remove bin/, dist/, .tools/ and the built site
	rm -rf bin dist .tools
	find public -mindepth 1 -maxdepth 1 ! -name .nojekyll -exec rm -rf {} +

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z]+:.*## / { printf "  make %-8s %s\n", $$1, $$2 }' Makefile
	@echo 'ARGS passes flags on, as in: make build ARGS=--strict'
