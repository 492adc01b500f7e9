// Package variant solves the puzzle under its other rules: the multi-tile
// metric, and goals with repeated tiles or cells that do not matter.
//
// Boards of up to 16 cells are proved by IDA* over tables of a byte an entry. Larger ones are only shortened.
package variant

import (
	"fmt"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/pattern"
)

// MaxCells is the size of the largest board with tables.
const MaxCells = 16

// What a cell of a picture holds, if not a class.
const (
	blankCell = MaxCells + iota
	openCell
)

// A picture is a goal whose tiles are known only by their classes: those of one class are interchangeable.
// Merging classes gives the picture of an easier puzzle, whose distances are lower bounds.
type picture struct {
	size   board.Size
	metric board.Metric
	cells  [MaxCells]uint8
	counts [MaxCells]uint8 // the tiles of each class, those that end in open cells included
	// additive says that class 0 moves for free, so that pictures which share no other tile can be added.
	additive bool
}

// A labelling gives each class the class that it is merged into.
type labelling [MaxCells]uint8

// pictureOf also returns the class of the tile in each cell of start, four bits each.
func pictureOf(start, goal board.Board, metric board.Metric) (p picture, tiles uint64) {
	p = picture{size: goal.Size(), metric: metric}
	classOf := map[board.Tile]uint8{}
	for cell := range p.size.Cells() {
		switch tile := goal.At(cell); {
		case goal.IsAny(cell):
			p.cells[cell] = openCell
		case tile == board.Blank:
			p.cells[cell] = blankCell
		default:
			if _, known := classOf[tile]; !known {
				classOf[tile] = uint8(len(classOf))
			}
			p.cells[cell] = classOf[tile]
		}
	}
	start = start.Labelled(goal)
	for cell := range p.size.Cells() {
		if cell != start.Blank() {
			class, named := classOf[start.At(cell)]
			if !named {
				class = uint8(len(classOf))
			}
			p.counts[class]++
			tiles |= uint64(class) << (4 * cell)
		}
	}
	return p, tiles
}

func (p picture) classes() (n int) {
	for class, count := range p.counts {
		if count > 0 {
			n = class + 1
		}
	}
	return n
}

// merged numbers the new classes, apart from 0, as they first appear, so that equal puzzles get equal pictures.
func (p picture) merged(labels labelling) (picture, labelling) {
	var renamed labelling
	next := uint8(1)
	rename := func(class uint8) uint8 {
		if label := labels[class]; label > 0 && renamed[label] == 0 {
			renamed[label] = next
			next++
		}
		return renamed[labels[class]]
	}
	for cell, class := range p.cells[:p.size.Cells()] {
		if class < blankCell {
			p.cells[cell] = rename(class)
		}
	}
	var (
		counts [MaxCells]uint8
		final  labelling
	)
	for class := range uint8(p.classes()) {
		final[class] = rename(class)
		counts[final[class]] += p.counts[class]
	}
	p.counts = counts
	return p, final
}

func (p picture) transposed() picture {
	turned := p
	turned.size = board.Size{Width: p.size.Height, Height: p.size.Width}
	for cell, class := range p.cells[:p.size.Cells()] {
		turned.cells[transpose(p.size, cell)] = class
	}
	return turned
}

func transpose(size board.Size, cell int) int { return cell%size.Width*size.Height + cell/size.Width }

// slots counts the places of the blank that a table tells apart. See [rules].
func (p picture) slots() int {
	if p.metric == board.MultiTile {
		return p.size.Width + p.size.Height
	}
	return p.size.Cells()
}

// entries is the size of the picture's table.
func (p picture) entries() int64 {
	entries, placed := int64(p.slots()), 0
	for _, count := range p.counts {
		placed += int(count)
		entries *= int64(pattern.Binomial(placed, int(count)))
	}
	return entries
}

// name is that of the picture's table.
func (p picture) name() string {
	name := fmt.Appendf(nil, "%v-%v-", p.size, p.metric)
	if p.additive {
		name = append(name, "additive-"...)
	}
	for _, class := range p.cells[:p.size.Cells()] {
		name = append(name, "abcdefghijklmnop0_"[class])
	}
	name = append(name, '-')
	for _, count := range p.counts[:p.classes()] {
		name = append(name, "0123456789abcdef"[count])
	}
	return string(name)
}

// eachGoal visits every arrangement that meets the picture.
func (p picture) eachGoal(visit func(node)) {
	spare, blankIsOpen := p.counts, true
	for _, class := range p.cells[:p.size.Cells()] {
		if class < blankCell {
			spare[class]--
		}
		blankIsOpen = blankIsOpen && class != blankCell
	}
	var fill func(cell int, tiles uint64, blank uint8)
	fill = func(cell int, tiles uint64, blank uint8) {
		if cell == p.size.Cells() {
			visit(newNode(tiles, blank))
			return
		}
		class := p.cells[cell]
		if class < blankCell {
			fill(cell+1, tiles|uint64(class)<<(4*cell), blank)
			return
		}
		if class == blankCell || blankIsOpen && blank == nowhere {
			fill(cell+1, tiles, uint8(cell))
		}
		for other := range spare {
			if class == openCell && spare[other] > 0 {
				spare[other]--
				fill(cell+1, tiles|uint64(other)<<(4*cell), blank)
				spare[other]++
			}
		}
	}
	fill(0, 0, nowhere)
}

// A finish tells the nodes that meet a picture.
type finish struct {
	want, mask [2]uint64 // by frame
	blanks     uint32
}

func finishOf(p picture) (f finish) {
	var fixed uint32
	for frame, p := range [2]picture{p, p.transposed()} {
		for cell, class := range p.cells[:p.size.Cells()] {
			switch class {
			case blankCell:
				fixed |= 1 << (frame*MaxCells + cell)
			case openCell:
				f.blanks |= 1 << (frame*MaxCells + cell)
			default:
				f.want[frame] |= uint64(class) << (4 * cell)
				f.mask[frame] |= 15 << (4 * cell)
			}
		}
	}
	if fixed != 0 {
		f.blanks = fixed
	}
	return f
}

func (f *finish) met(n node) bool {
	return n.tiles&f.mask[n.frame()] == f.want[n.frame()] && f.blanks>>n.blank&1 != 0
}
