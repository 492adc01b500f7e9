package pattern

import (
	"fmt"
	"strings"

	"github.com/taquin/taquin/board"
)

// MaxParts is the most blocks that a partition may have.
const MaxParts = 8

// A Partition divides a board's cells into blocks, with a letter for each cell, row by row.
// A cell marked * joins whichever block holds the blank, which keeps the blocks the same size.
type Partition string

// Check reports a partition that does not suit a board of this size, with the blank in any cell.
func (p Partition) Check(size board.Size) error {
	if size.Cells() > MaxCells {
		return fmt.Errorf("pattern tables are for boards of up to %d cells", MaxCells)
	}
	if len(p) != size.Cells() || strings.Count(string(p), "*") > 1 || strings.Trim(string(p), "abcdefgh*") != "" {
		return fmt.Errorf("the partition %q needs a letter from a to h for each of %d cells, or * for one of them", p, size.Cells())
	}
	least := max(1, size.Cells()-maxFree)
	for blank := range size.Cells() {
		for _, block := range p.blocks(blank) {
			if len(block) < least || len(block) > MaxTiles {
				return fmt.Errorf("each block of the partition %q needs %d to %d tiles, wherever the blank is", p, least, MaxTiles)
			}
		}
	}
	return nil
}

// blocks lists the cells of each block that has any, without the blank's.
func (p Partition) blocks(blank int) (blocks [][]uint8) {
	for letter := byte('a'); letter < 'a'+MaxParts; letter++ {
		var block []uint8
		for cell := range len(p) {
			if cell != blank && (p[cell] == letter || p[cell] == '*' && p[blank] == letter) {
				block = append(block, uint8(cell))
			}
		}
		if block != nil {
			blocks = append(blocks, block)
		}
	}
	return blocks
}

// Transposed returns the partition of a board of this size, mirrored in its main diagonal.
func (p Partition) Transposed(size board.Size) Partition {
	turned := make([]byte, len(p))
	for cell := range turned {
		turned[cell%size.Width*size.Height+cell/size.Width] = p[cell]
	}
	return Partition(turned)
}
