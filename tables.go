package taquin

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/cache"
	"github.com/taquin/taquin/internal/pattern"
	"github.com/taquin/taquin/internal/search"
	"github.com/taquin/taquin/internal/variant"
)

// CacheCap is the most bytes of tables that the disk cache keeps. The least recently used go first.
const CacheCap = cache.DiskCap

// DefaultCacheDir is TAQUIN_CACHE, or else a folder in the user's cache folder. It is empty if there is neither.
func DefaultCacheDir() string {
	if dir := os.Getenv("TAQUIN_CACHE"); dir != "" {
		return dir
	}
	dir, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return filepath.Join(dir, "taquin")
}

// CacheError returns the first failure to write a table or a checkpoint. No answer is affected
// by one, but the next run builds its tables again, and cannot resume a proof.
func (s *Solver) CacheError() error { return s.store.Warning() }

// Tables lists the tables in the disk cache.
func (s *Solver) Tables() ([]TableInfo, error) {
	files, err := s.store.Files()
	tables := make([]TableInfo, len(files))
	for i, file := range files {
		tables[i] = TableInfo{Name: file.Name, Bytes: file.Size, LastUse: file.LastUse}
	}
	return tables, err
}

// VerifyTables lists the tables in the disk cache, with what is wrong with each. A search rebuilds a faulty one by itself.
func (s *Solver) VerifyTables(ctx context.Context) ([]TableInfo, error) {
	tables, err := s.Tables()
	for i := range tables {
		if tables[i].Err = s.store.Verify(ctx, tables[i].Name); ctx.Err() != nil {
			return tables[:i], ctx.Err()
		}
	}
	return tables, err
}

// ClearTables deletes the tables in the disk cache. It keeps checkpoints.
func (s *Solver) ClearTables() error { return s.store.Clear() }

// BuildTables builds ahead all the tables that a long run toward this goal would use within the memory limit.
// Boards of more than 25 cells use none; nor do those of more than 16 under most other rules. Progress may be nil.
func (s *Solver) BuildTables(ctx context.Context, goal board.Board, metric board.Metric, progress func(Progress)) error {
	if err := goal.Size().Validate(); err != nil {
		return err
	}
	if !classic(goal, metric) {
		if _, ends := completions(goal.Example(), goal, metric); ends != nil {
			goal = ends[0]
		}
	}
	s.crew.Enter()
	defer s.crew.Leave()
	status := new(search.Status)
	defer watch(progress, status, func() Result { return Result{} })()
	var err error
	if cells := goal.Size().Cells(); classic(goal, metric) && cells <= pattern.MaxCells {
		err = s.prover.Build(ctx, goal, status)
	} else if cells <= variant.MaxCells {
		err = s.variants.Build(ctx, goal, metric, status)
	}
	return cmp.Or(err, s.CacheError())
}

// Estimator returns the pattern tables as a heuristic for searches of your own, on boards of up to 25 cells.
// The function takes the tiles of a board that can reach goal, and returns a length that no solution is below.
// It is safe for concurrent use.
func (s *Solver) Estimator(ctx context.Context, goal board.Board) (func(tiles []board.Tile) int, error) {
	if err := goal.Size().Validate(); err != nil {
		return nil, err
	}
	if goal.Size().Cells() > pattern.MaxCells || !goal.Plain() {
		return nil, fmt.Errorf("pattern tables are for boards of up to %d cells, and goals with a cell for each tile", pattern.MaxCells)
	}
	s.crew.Enter()
	defer s.crew.Leave()
	estimator, err := s.prover.Estimator(ctx, goal)
	if err != nil {
		return nil, err
	}
	return estimator.Estimate, nil
}
