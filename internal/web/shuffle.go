package web

import (
	"cmp"
	"errors"
	"math/rand/v2"
	"time"

	"github.com/taquin/taquin"
	"github.com/taquin/taquin/board"
)

const (
	maxShuffledCells = 100_000
	// shuffleTime is how long to look for boards at a distance, unless the request says.
	shuffleTime = 30 * time.Second
)

type shuffleRequest struct {
	goalFields
	Count    int    `json:"count"`
	Seed     int64  `json:"seed"`
	Distance *int   `json:"distance"`
	Time     string `json:"time"`
	Metric   string `json:"metric"`
}

func (s *Server) shuffle(c *call) error {
	request := shuffleRequest{Count: 1, Seed: rand.Int64()}
	if err := c.decode(&request); err != nil {
		return err
	}
	goal, err := request.onlyGoal()
	if err != nil {
		return err
	}
	if request.Count < 1 {
		return badRequestf("the count must be at least 1")
	}
	if most := maxShuffledCells / goal.Size().Cells(); request.Count > most {
		return beyondLimitf("the count is above the server's limit, which for %v boards is %d", goal.Size(), most)
	}
	random := rand.New(rand.NewPCG(uint64(request.Seed), 0))
	var boards []string
	if request.Distance != nil {
		boards, err = s.atDistance(c, goal, &request, random)
	} else if err = c.enter(s.lanes.instant); err == nil {
		for range request.Count {
			boards = append(boards, board.Shuffle(goal, random).String())
		}
	}
	if err != nil {
		return err
	}
	return c.sendValue(map[string]any{"boards": boards, "goal": goal.String()})
}

func (s *Server) atDistance(c *call, goal board.Board, request *shuffleRequest, random *rand.Rand) (boards []string, err error) {
	options, err := s.options(workFields{Time: request.Time, Metric: request.Metric})
	if err != nil {
		return nil, err
	}
	const usual = 50 // up to this distance a 4x4 board is found at once
	lane := s.laneFor(goal, &options)
	if lane == s.lanes.instant { // it lists every board that near
		lane = s.lanes.short
	} else if *request.Distance > usual || request.Count > 10 {
		lane = s.lanes.long
	}
	if err := s.admitSearch(c, lane); err != nil {
		return nil, err
	}
	options.Time, options.Expected = cmp.Or(options.Time, min(shuffleTime, s.config.MaxTime)), request.Count
	for b, err := range s.solver.AtDistance(c.ctx, goal, *request.Distance, random, options) {
		if errors.As(err, new(*taquin.DistanceError)) {
			return nil, beyondLimitf("%w", err)
		} else if err != nil {
			return nil, err
		}
		if boards = append(boards, b.String()); len(boards) == request.Count {
			break
		}
	}
	return boards, nil
}
