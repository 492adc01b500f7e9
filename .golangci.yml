version: "2"
linters:
  default: standard
  enable: [copyloopvar, errorlint, gocritic, intrange, misspell, modernize, nolintlint, revive, unconvert, unparam, usetesting]
  exclusions:
    presets: [std-error-handling]
    rules:
      - { path: '^internal/asmgen/', text: dot.import } # avo's operands read best unqualified
formatters:
  enable: [gofmt]
