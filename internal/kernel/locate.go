package kernel

import (
	"encoding/binary"
	"unsafe"

	"github.com/taquin/taquin/internal/pattern"
)

// An octet is a byte of each of eight children. Their values are below 128, so sums never carry from one to the next.
type octet = uint64

const (
	ones  octet = 0x0101010101010101
	highs       = 0x80 * ones
)

// less is 1 in the bytes where a is below b, and 0 in the others.
func less(a, b octet) octet { return ^((a | highs) - b) & highs >> 7 }

// A column is a byte of each child, with room to read an octet at the end.
type column [4*lanes + 8]uint8

func (c *column) at(i uint8) octet { return binary.LittleEndian.Uint64(c[i:]) }

func (c *column) set(i uint8, o octet) { binary.LittleEndian.PutUint64(c[i:], o) }

// placements are the parts that some children move, in their tables' frames.
type placements struct {
	cells    [pattern.MaxTiles]column
	from, to column // of the tile that slides
	// Once the cells are sorted: how many earlier tiles lay in later cells, and where the blank's region is in the set's word.
	passed [pattern.MaxTiles]column
	shift  column
}

// locate works out what [pattern.Place] and [pattern.Index.Row] would, for eight children at a time.
func locate(l *lens, c *Children) {
	at, tiles := &c.placements, 6
	if l.largest > tiles {
		tiles = pattern.MaxTiles
	}
	at.gather(l, c)
	for i := 0; i < c.n; i += 8 {
		at.sort(uint8(i), tiles)
	}
	for n := range c.n {
		i := uint8(n)
		term := func(j int) uint32 { return pattern.RankOf(j, at.cells[j][i]) }
		share := func(j int) int { return pattern.OrderWeight(j) * int(at.passed[j][i]) }
		rank, bit := term(0)+term(1)+term(2)+term(3)+term(4)+term(5), (share(1)+share(2)+share(3)+share(4))&127+share(5)
		if tiles > 6 {
			rank, bit = rank+term(6)+term(7), bit+share(6)+share(7)
		}
		c.set[i], c.offset[i], c.mask[i] = rank, uint32(bit>>3), 1<<(bit&7)
	}
	// A loop of its own, short enough for its cache misses to overlap.
	for n, p := range c.part[:c.n] {
		i, p := uint8(n), p%pattern.MaxParts
		row := pattern.RowOf(*(*uint64)(unsafe.Add(unsafe.Pointer(l.sets[p]), 8*c.set[i])), at.shift[i])
		c.entry[i] = (*byte)(unsafe.Add(unsafe.Pointer(l.bits[p]), row*l.rowBytes[p]+int(c.offset[i])))
	}
	prefetch(&c.entry[0], c.n)
}

// gather reads the cells of each child's part from its parent.
func (at *placements) gather(l *lens, c *Children) {
	parents, large := unsafe.Pointer(&c.parents[0]), l.largest > 6
	for n, code := range c.code[:c.n] {
		i, node := uint8(n), unsafe.Add(parents, code>>2)
		p := l.partOf[c.tile[i]%lanes] % pattern.MaxParts
		image, planes, lacks := &l.images[p], &l.planes[p], &l.lacks[p]
		read := func(j int) { at.cells[j][i] = image[*(*uint8)(unsafe.Add(node, planes[j]))%lanes] | lacks[j] }
		c.part[i], at.from[i], at.to[i] = p, image[c.blank[i]%lanes], image[*(*uint8)(unsafe.Add(node, lanes*blankPlane))%lanes]
		read(0)
		read(1)
		read(2)
		read(3)
		read(4)
		read(5)
		if large {
			read(6)
			read(7)
		}
	}
}

// sort slides the tile of eight children, and sorts their cells by insertion.
func (at *placements) sort(i uint8, tiles int) {
	var cells [pattern.MaxTiles]octet
	from := at.from.at(i)
	slide, free := from^at.to.at(i), from+pattern.RowBits/2*ones
	for j := range min(tiles, len(cells)) {
		cell, passed := at.cells[j].at(i), octet(0)
		cell ^= slide & (255 * less(cell^from, ones))
		free -= less(cell, from)
		for k, other := range cells[:j] {
			before := less(cell, other)
			swap := (cell ^ other) & (255 * before)
			cells[k], cell, passed = other^swap, cell^swap, passed+before
		}
		cells[j] = cell
		at.passed[j].set(i, passed)
	}
	for j := range min(tiles, len(cells)) {
		at.cells[j].set(i, cells[j])
	}
	at.shift.set(i, 2*free)
}
