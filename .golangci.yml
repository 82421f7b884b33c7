version: "2"
run:
  timeout: 15m
linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - gocritic
    - intrange
    - modernize
    - nilerr
    - revive
    - unconvert
    - unparam
    - usestdlibvars
    - wastedassign
  settings:
    # A wing imports only those below it: publish, course, figure, markdown, calc, tex, base.
    depguard:
      rules:
        base:
          files: ["**/internal/base/**", "!$test"]
          deny:
            - pkg: urok/generator/internal/tex
            - pkg: urok/generator/internal/calc
            - pkg: urok/generator/internal/markdown
            - pkg: urok/generator/internal/figure
            - pkg: urok/generator/internal/course
            - pkg: urok/generator/internal/publish
            - pkg: urok/generator/internal/testkit
        tex:
          files: ["**/internal/tex/**", "!$test"]
          deny:
            - pkg: urok/generator/internal/calc
            - pkg: urok/generator/internal/markdown
            - pkg: urok/generator/internal/figure
            - pkg: urok/generator/internal/course
            - pkg: urok/generator/internal/publish
            - pkg: urok/generator/internal/testkit
        calc:
          files: ["**/internal/calc/**", "!$test"]
          deny:
            - pkg: urok/generator/internal/markdown
            - pkg: urok/generator/internal/figure
            - pkg: urok/generator/internal/course
            - pkg: urok/generator/internal/publish
            - pkg: urok/generator/internal/testkit
        markdown:
          files: ["**/internal/markdown/**", "!$test"]
          deny:
            - pkg: urok/generator/internal/figure
            - pkg: urok/generator/internal/course
            - pkg: urok/generator/internal/publish
            - pkg: urok/generator/internal/testkit
        figure:
          files: ["**/internal/figure/**", "!$test"]
          deny:
            - pkg: urok/generator/internal/course
            - pkg: urok/generator/internal/publish
            - pkg: urok/generator/internal/testkit
        course:
          files: ["**/internal/course/**", "!$test"]
          deny:
            - pkg: urok/generator/internal/publish
            - pkg: urok/generator/internal/testkit
        publish:
          files: ["**/internal/publish/**", "!$test"]
          deny:
            - pkg: urok/generator/internal/testkit
        estimator:
          files: ["**/generator/estimator/**"]
          deny:
            - pkg: urok/generator/internal
  exclusions:
    presets:
      - std-error-handling
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
formatters:
  enable:
    - gofmt
    - golines
  settings:
    golines:
      max-len: 120
      tab-len: 1
      reformat-tags: false
