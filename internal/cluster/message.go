// Package cluster shares proofs among machines, through a work queue on NATS JetStream.
//
// A [Coordinator] plans each board, publishes tasks, and merges their results. [Work] runs tasks.
// A task is either some whole boards or a slice of one length of a proof. A result says what it is
// about by a hash of the question, so it is true whenever it arrives, and however often.
package cluster

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"github.com/taquin/taquin"
	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/optimal"
)

// format is the version of the messages, and so of the stored state.
const format = "1"

// A task has either Boards or a Slice.
type task struct {
	ID      string
	Version string
	// Patience is how long the task may go without a sign of life.
	Patience time.Duration

	Boards []question `json:",omitempty"`
	// A board comes back unproved once a length is estimated at more than Limit nodes.
	Limit float64 `json:",omitempty"`

	Slice *slice `json:",omitempty"`
}

func (t *task) String() string {
	if s := t.Slice; s != nil {
		return fmt.Sprintf("the task for units %d to %d of length %d", s.From, s.To-1, s.Plan.Length)
	}
	if len(t.Boards) == 1 {
		return "the task for a whole board"
	}
	return fmt.Sprintf("the task for %d whole boards", len(t.Boards))
}

// A question is a board to prove.
type question struct {
	Size        board.Size
	Start, Goal []board.Tile
	Proof       taquin.Proof `json:",omitzero"`
	Expected    int
}

func (q *question) key() string { return hash(fmt.Append(nil, q.Size, q.Start, q.Goal, q.Proof)) }

// A slice is the units of a plan from From up to, but without, To.
type slice struct {
	Board    string // the question's key
	Round    string // a hash of Plan, Tables and the version
	Plan     optimal.Plan
	Tables   uint32
	From, To int
}

// A result has one of Failure, Answers and Searched.
type result struct {
	Task     string
	Worker   string
	Failure  string    `json:",omitempty"`
	Answers  []answer  `json:",omitempty"`
	Searched *searched `json:",omitempty"`
}

// An answer is a shortest solution, unless the board proved too Hard for one task.
type answer struct {
	Board   string
	Hard    bool `json:",omitempty"`
	Moves   string
	Nodes   int64
	Elapsed time.Duration
	Lengths []taquin.Length `json:",omitempty"`
}

// searched is the outcome of some units of a round. Moves is the shortest solution met, if any.
type searched struct {
	Round    string
	From, To int
	Nodes    int64
	Moves    *string `json:",omitempty"`
}

// A greeting tells the coordinator of a worker. One without threads is a farewell.
type greeting struct {
	Worker  string
	Threads int
	Refusal string `json:",omitempty"`
}

func hash(text []byte) string {
	sum := sha256.Sum256(text)
	return hex.EncodeToString(sum[:16])
}

func encode(message any) []byte {
	text, err := json.Marshal(message)
	if err != nil {
		panic("cluster: " + err.Error())
	}
	return text
}

// parseMoves undoes [board.Moves.String].
func parseMoves(text string) (moves board.Moves, err error) {
	letters := board.MovesOf(0, 1, 2, 3).String()
	for _, letter := range text {
		m := strings.IndexRune(letters, letter)
		if m < 0 {
			return moves, fmt.Errorf("%q is not a move", letter)
		}
		moves.Push(board.Move(m))
	}
	return moves, nil
}
