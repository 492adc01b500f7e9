package notation

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"unicode"
	"unicode/utf8"

	textunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/width"
)

// MaxLine is the most bytes in one line: room for the largest board and its goal.
const MaxLine = 4 << 20

// decode reads UTF-8, or UTF-16 that has a byte-order mark.
func decode(r io.Reader) io.Reader {
	return transform.NewReader(r, textunicode.BOMOverride(transform.Nop))
}

// lines splits a stream at LF, CRLF or CR.
type lines struct {
	scanner *bufio.Scanner
	number  int
	offset  int64
	afterCR bool
	waiting bool // another whole line is in the buffer
}

func newLines(r io.Reader) *lines {
	l := &lines{scanner: bufio.NewScanner(decode(r))}
	l.scanner.Buffer(nil, MaxLine)
	l.scanner.Split(l.split)
	return l
}

func (l *lines) split(data []byte, atEOF bool) (advance int, line []byte, err error) {
	from := 0
	if l.afterCR && len(data) > 0 && data[0] == '\n' {
		from = 1
	}
	for i := from; i < len(data); i++ {
		if c := data[i]; c == '\n' || c == '\r' {
			l.afterCR = c == '\r'
			l.waiting = i+2 < len(data) && bytes.IndexByte(data[i+2:], c) >= 0
			l.offset += int64(i + 1)
			return i + 1, data[from:i], nil
		}
	}
	if atEOF && len(data) > from {
		l.offset += int64(len(data))
		return len(data), data[from:], nil
	}
	return 0, nil, nil
}

// next returns a line, valid until the next call.
func (l *lines) next() ([]byte, error) {
	l.number++
	if l.scanner.Scan() {
		return l.scanner.Bytes(), nil
	}
	switch err := l.scanner.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return nil, fmt.Errorf("the line is longer than the limit of %d MiB, so reading stopped there", MaxLine>>20)
	case err != nil:
		return nil, err
	}
	return nil, io.EOF
}

// plain spells in ASCII what word processors and East Asian keyboards spell otherwise.
func plain(text []byte) []byte {
	if !slices.ContainsFunc(text, func(c byte) bool { return c >= utf8.RuneSelf }) {
		return text
	}
	return bytes.Map(plainRune, width.Fold.Bytes(text))
}

func plainRune(r rune) rune {
	switch {
	case r < utf8.RuneSelf:
		return r
	case unicode.Is(unicode.Cf, r):
		return -1
	case unicode.IsSpace(r), unicode.Is(unicode.Quotation_Mark, r):
		return ' '
	case r == '│', r == '┃', r == '║':
		return '|'
	case unicode.Is(unicode.Dash, r), '─' <= r && r <= '╿':
		return '-'
	case r == '、':
		return ','
	case r == '×':
		return 'x'
	case r == '·':
		return '.'
	}
	return r
}
