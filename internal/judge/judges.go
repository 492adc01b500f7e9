// Package judge describes the input and output of online judges' sliding-tile problems.
package judge

import "github.com/taquin/taquin/board"

// A Judge is the format of one problem.
type Judge struct {
	Name string
	Size board.Size
	// Goal makes the goal. If it is nil, each case gives its goal after its start.
	Goal func(board.Size) board.Board
	// Counted says that the input begins with the number of cases.
	Counted bool

	// Solved and Unsolvable are what a case prints. In them {k} is the number of the case, {n} the
	// fewest moves, and {MOVES} or {moves} the blank's directions in upper or lower case.
	Solved, Unsolvable string
	// Between stands between the answers to two cases.
	Between string
	// First asks for the shortest solution that comes first in the alphabet.
	First bool
	// Within, if above zero, is the most moves with which a case counts as solvable.
	Within int
}

// All lists the judges.
func All() []Judge {
	eight, fifteen := board.Size{Width: 3, Height: 3}, board.Size{Width: 4, Height: 4}
	const notSolvable = "This puzzle is not solvable."
	return []Judge{
		{Name: "luogu-p1379", Size: eight, Goal: board.Snail, Solved: "{n}", Unsolvable: "-1"},
		{Name: "poj-1077", Size: eight, Goal: board.Ordered, Solved: "{moves}", Unsolvable: "unsolvable"},
		{Name: "hdu-1043", Size: eight, Goal: board.Ordered, Solved: "{moves}", Unsolvable: "unsolvable"},
		{Name: "hdu-3567", Size: eight, Counted: true, First: true, Solved: "Case {k}: {n}\n{moves}", Unsolvable: "Case {k}: -1\n"},
		{Name: "uva-652", Size: eight, Goal: board.Ordered, Counted: true, Solved: "{moves}", Unsolvable: "unsolvable", Between: "\n"},
		{Name: "uva-10181", Size: fifteen, Goal: board.Ordered, Counted: true, Solved: "{MOVES}", Unsolvable: notSolvable},
		{Name: "aizu-alds1-13-b", Size: eight, Goal: board.Ordered, Solved: "{n}", Unsolvable: "-1"},
		{Name: "aizu-alds1-13-c", Size: fifteen, Goal: board.Ordered, Solved: "{n}", Unsolvable: "-1"},
		{Name: "leetcode-773", Size: board.Size{Width: 3, Height: 2}, Goal: board.Ordered, Solved: "{n}", Unsolvable: "-1"},
		{Name: "lightoj-1139", Size: eight, Goal: board.Ordered, Counted: true, Solved: "Case {k}: {n}", Unsolvable: "Case {k}: impossible"},
		{Name: "lightoj-1121", Size: fifteen, Goal: board.Ordered, Counted: true, First: true, Within: 35, Solved: "Case {k}: {MOVES}", Unsolvable: "Case {k}: " + notSolvable},
		{Name: "baekjoon-1525", Size: eight, Goal: board.Ordered, Solved: "{n}", Unsolvable: "-1"},
		{Name: "acwing-845", Size: eight, Goal: board.Ordered, Solved: "{n}", Unsolvable: "-1"},
		{Name: "acwing-179", Size: eight, Goal: board.Ordered, Solved: "{moves}", Unsolvable: "unsolvable"},
	}
}
