package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/testkit"
)

// BenchmarkProcess times whole runs of a plainly built program, for docs/performance.md.
func BenchmarkProcess(b *testing.B) {
	dir := b.TempDir()
	program, warm := filepath.Join(dir, "taquin"), filepath.Join(dir, "cache")
	run := func(b *testing.B, cmd *exec.Cmd, cache string) {
		var messages bytes.Buffer
		cmd.Env, cmd.Stderr = append(os.Environ(), "TAQUIN_CACHE="+cache), &messages
		if err := cmd.Run(); err != nil {
			b.Fatalf("%v: %v\n%s", cmd, err, &messages)
		}
	}
	run(b, exec.Command("go", "build", "-o", program, "."), warm)
	// input saves what a command prints.
	input := func(name, args string) string {
		file, err := os.Create(filepath.Join(dir, name))
		if err != nil {
			b.Fatal(err)
		}
		defer file.Close()
		cmd := exec.Command(program, strings.Fields(args)...)
		cmd.Stdout = file
		run(b, cmd, warm)
		return file.Name()
	}
	input("tables", "tables build --size 4x4")
	input("tables", "tables build --size 4x4 --goal blank-first")
	var every []byte
	for _, c := range testkit.Exhaustive(board.Ordered(board.Size{Width: 3, Height: 3})) {
		every = append(c.Start.Append(every), '\n')
	}
	if err := os.WriteFile(filepath.Join(dir, "every"), every, 0o644); err != nil {
		b.Fatal(err)
	}
	korf, random := testkit.DataPath(b, "korf100.tsv"), input("random", "shuffle --size 4x4 --count 5000 --seed 2027")
	const hardest = "0,12,9,13/15,11,10,14/3,7,2,5/4,8,6,1" // 80 moves

	for _, job := range []struct {
		name, args string
		cached     bool
	}{
		{"start-up", "version", false},
		{"one-3x3", "solve 210368547 --goal snail", false},
		{"every-3x3", "solve --json " + filepath.Join(dir, "every"), false},
		{"korf100-cold", "solve --json " + korf, false},
		{"korf100", "solve --json " + korf, true},
		{"5000-4x4-one-thread", "solve --json --threads 1 " + random, true},
		{"5000-4x4", "solve --json " + random, true},
		{"hardest-4x4-one-thread", "solve --threads 1 " + hardest, true},
		{"hardest-4x4", "solve " + hardest, true},
		{"tables-4x4", "tables build --size 4x4", false},
		{"tables-5x5", "tables build --size 5x5", false},
	} {
		b.Run(job.name, func(b *testing.B) {
			var times []time.Duration
			for b.Loop() {
				cache := warm
				if !job.cached {
					cache = b.TempDir()
				}
				began := time.Now()
				run(b, exec.Command(program, strings.Fields(job.args)...), cache)
				times = append(times, time.Since(began))
			}
			slices.Sort(times)
			b.ReportMetric(times[len(times)/2].Seconds()*1000, "median-ms")
			b.ReportMetric(0, "ns/op")
		})
	}
}
