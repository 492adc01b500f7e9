package lab

// A Method is a way to search. Below, g is the number of moves
// made to reach a board, and h the heuristic's estimate of those left.
type Method string

// The methods.
const (
	// BFS expands boards in order of g.
	BFS Method = "bfs"
	// BidirectionalBFS runs BFS from both ends until they meet.
	BidirectionalBFS Method = "bibfs"
	// AStar expands boards in order of g + h.
	AStar Method = "astar"
	// IDAStar searches depth first, under a rising limit on g + h.
	IDAStar Method = "idastar"
	// IterativeDeepening searches depth first, under a rising limit on g.
	IterativeDeepening Method = "iddfs"
	// WeightedAStar expands boards in order of g + weight × h. With an admissible
	// heuristic, its path is at most weight times as long as the shortest.
	WeightedAStar Method = "wastar"
	// Greedy expands boards in order of h.
	Greedy Method = "greedy"
	// Beam is BFS that keeps only the boards of lowest h at each depth. It may find nothing.
	Beam Method = "beam"
)

// Methods lists all the methods.
func Methods() []Method {
	return []Method{BFS, BidirectionalBFS, AStar, IDAStar, IterativeDeepening, WeightedAStar, Greedy, Beam}
}

// Exact reports whether the method finds a shortest path, given an admissible heuristic.
func (m Method) Exact() bool { return m != WeightedAStar && m != Greedy && m != Beam }

// Informed reports whether the method uses a heuristic.
func (m Method) Informed() bool { return m != BFS && m != BidirectionalBFS && m != IterativeDeepening }

// KeepsStates reports whether the method uses a store. The others remember only the path that they are on.
func (m Method) KeepsStates() bool { return m != IDAStar && m != IterativeDeepening }

// solve returns the boards along a path from start to goal, which differ.
func (s *search[S]) solve() ([]S, error) {
	switch s.options.Method {
	case BFS:
		return s.breadthFirst()
	case BidirectionalBFS:
		return s.bidirectional()
	case AStar:
		return s.bestFirst(1, 1)
	case WeightedAStar:
		return s.bestFirst(1, s.options.Weight)
	case Greedy:
		return s.bestFirst(0, 1)
	case Beam:
		return s.beam(s.options.Width)
	default: // without a heuristic, IDA* is iterative deepening
		return s.deepen()
	}
}
