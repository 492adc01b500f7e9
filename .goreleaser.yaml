version: 2
project_name: taquin

before:
  hooks:
    - go run ./internal/manual build

builds:
  - &program
    id: taquin
    binary: taquin
    main: ./cmd/taquin
    env: [CGO_ENABLED=0]
    flags: [-trimpath, -buildvcs=true] # the Go tool stamps the version
    ldflags: [-s, -w]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
  - <<: *program
    id: taquin-cluster
    binary: taquin-cluster
    main: ./cmd/taquin-cluster

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files:
      - LICENSE
      - README.md
      - CHANGELOG.md
      - docs
      - { src: build/man/*, dst: man }
      - { src: build/completions/*, dst: completions }

changelog:
  disable: true
