package optimal

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"os"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/cache"
)

// A checkpoint file is a line with the magic, version and CRC-32 of the rest, which is a checkpoint in JSON.
const (
	checkpointVersion = 1
	checkpointHeader  = "taquin-checkpoint %d %08x\n"
)

type checkpoint struct {
	Size        board.Size
	Start, Goal []board.Tile
	Lower       int
	Best        []int // 0 to 3: up, left, right, down
	Nodes       int64
	ScoutWidth  int
	Rounds      []Round
	// The round under way, if any: a bit for each unit that is done, and their nodes.
	Plan  *Plan
	Done  []byte
	Spent int64
}

func (c *checkpoint) write(path string) error {
	body, err := json.Marshal(c)
	if err != nil {
		return err
	}
	return cache.WriteFile(path, func(file *os.File) error {
		_, err := fmt.Fprintf(file, checkpointHeader+"%s", checkpointVersion, crc32.ChecksumIEEE(body), body)
		return errors.Join(err, file.Sync())
	})
}

func readCheckpoint(path string) (*checkpoint, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	_, body, _ := bytes.Cut(text, []byte("\n"))
	if !bytes.HasPrefix(text, fmt.Appendf(nil, checkpointHeader, checkpointVersion, crc32.ChecksumIEEE(body))) {
		return nil, errors.New("the checkpoint is damaged")
	}
	c := new(checkpoint)
	return c, json.Unmarshal(body, c)
}
