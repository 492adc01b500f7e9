package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
)

// TestDocs runs each command in the manual's console blocks, and compares what it prints. An … stands for any text in a line.
func TestDocs(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the manual's commands are for a POSIX shell")
	}
	pages, _ := filepath.Glob("../../docs/*.md")
	cache, blocks := t.TempDir(), regexp.MustCompile("(?s)```console\n(.*?)```")
	for _, page := range append(pages, "../../README.md") {
		t.Run(filepath.Base(page), func(t *testing.T) {
			text, err := os.ReadFile(page)
			if err != nil {
				t.Fatal(err)
			}
			if bytes.Contains(text, []byte("$ curl")) {
				text = bytes.ReplaceAll(text, []byte("http://127.0.0.1:8080"), []byte(serve(t, cache)))
			}
			dir := t.TempDir()
			for _, block := range blocks.FindAllStringSubmatch(string(text), -1) {
				for _, example := range strings.Split("\n"+strings.TrimSuffix(block[1], "\n"), "\n$ ")[1:] {
					line, want, _ := strings.Cut(example, "\n")
					cmd := exec.CommandContext(t.Context(), "sh", "-c", line)
					if cmd.Dir = dir; strings.Contains(line, "go run ./") {
						cmd.Dir = "../.."
					}
					cmd.Env = append(os.Environ(), "TAQUIN_CACHE="+cache)
					got, _ := cmd.CombinedOutput() // some examples show failures
					if !regexp.MustCompile("^" + strings.ReplaceAll(regexp.QuoteMeta(want), "…", ".*") + "\n?$").Match(got) {
						t.Errorf("$ %s\n%s\nThe page has:\n%s", line, got, want)
					}
				}
			}
		})
	}
}

// serve runs a server on a free port until the test ends, and returns its URL.
func serve(t *testing.T, cache string) (url string) {
	if _, err := exec.LookPath("curl"); err != nil {
		t.Skip("the page's commands need curl")
	}
	cmd := exec.CommandContext(t.Context(), "taquin", "serve", "--listen", "127.0.0.1:0")
	cmd.Env = append(os.Environ(), "TAQUIN_CACHE="+cache)
	stdout, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err == nil {
		t.Cleanup(func() { _ = cmd.Wait() }) // the context kills it
		_, err = fmt.Fscanf(stdout, "Serving on %s", &url)
	}
	if err != nil {
		t.Fatal(err)
	}
	return url
}
