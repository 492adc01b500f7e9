//go:build unix

package main

import (
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// TestDocs runs the manual's shell blocks as one machine would: on loopback, with the workers in the background.
func TestDocs(t *testing.T) {
	if _, err := exec.LookPath("openssl"); err != nil {
		t.Skip("the manual's commands need openssl")
	}
	page, err := os.ReadFile("../../docs/cluster.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, block := range regexp.MustCompile("(?s)```sh\n(.*?)```").FindAllStringSubmatch(string(page), -1) {
		if !strings.Contains(block[1], "taquin-cluster solve") {
			continue
		}
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			t.Fatal(err)
		}
		address, dir := listener.Addr().String(), t.TempDir()
		_ = listener.Close()
		var setup, solve, work string
		for line := range strings.Lines(strings.NewReplacer("10.0.0.1:4222", address, "10.0.0.1", "127.0.0.1").Replace(block[1])) {
			switch line, _, _ = strings.Cut(strings.TrimSpace(line), "#"); {
			case strings.HasPrefix(line, "taquin-cluster solve"):
				solve = line
			case strings.HasPrefix(line, "taquin-cluster work"):
				work = line + "& worker=$!; trap 'kill $worker' EXIT\n"
			case !strings.HasPrefix(line, "go "):
				setup += line + "\n"
			}
		}
		if work == "" {
			solve += " --listen " + address
		} else {
			solve += " --threads 0" // so that only the worker can answer
		}
		cmd := exec.CommandContext(t.Context(), "sh", "-ec", "echo 867254301 > boards.txt\n"+setup+work+solve)
		cmd.Dir, cmd.Env = dir, append(os.Environ(), "TAQUIN_CACHE="+dir)
		printed, err := cmd.CombinedOutput()
		saved, _ := os.ReadFile(filepath.Join(dir, "answers.jsonl"))
		if err != nil || !regexp.MustCompile(`"length":31,|Length: 31 moves`).Match(append(printed, saved...)) {
			t.Errorf("%s\n%s%s(error: %v)", block[1], printed, saved, err)
		}
	}
}
