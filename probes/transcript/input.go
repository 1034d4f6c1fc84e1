package transcript

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Limit is the most bytes that an input may have, after decompression.
const Limit = 64 << 20

// The ways in which an input is refused.
var (
	ErrEmpty    = errors.New("it is empty")
	ErrBinary   = errors.New("it is not text; give the error message or the log itself")
	ErrTooLarge = errors.New("it is larger than 64 MB; give the part around the first error")
)

// Open returns an input's text, unpacked and in UTF-8. Reading past Limit gives ErrTooLarge.
func Open(input io.Reader) (*bufio.Reader, error) {
	raw := bufio.NewReader(input)
	input = raw
	if magic, _ := raw.Peek(2); string(magic) == "\x1f\x8b" {
		unpacked, err := gzip.NewReader(raw)
		if err != nil {
			return nil, err
		}
		input = unpacked
	}
	text := bufio.NewReaderSize(transform.NewReader(&limited{input, Limit}, unicode.BOMOverride(unicode.UTF8.NewDecoder())), 64<<10)
	start, err := text.Peek(4 << 10)
	switch {
	case err != nil && !errors.Is(err, io.EOF):
		return nil, err
	case isBinary(start):
		return nil, ErrBinary
	case err != nil && len(bytes.TrimSpace(start)) == 0:
		return nil, ErrEmpty
	}
	return text, nil
}

// isBinary allows for the stray NUL of a log that a crash cut short.
func isBinary(start []byte) bool {
	var controls int
	for _, b := range start {
		if b < '\a' || '\x0f' < b && b < '\x1a' {
			controls++
		}
	}
	return controls*50 > len(start)
}

type limited struct {
	reader io.Reader
	left   int
}

func (l *limited) Read(p []byte) (int, error) {
	n, err := l.reader.Read(p)
	if l.left -= n; l.left < 0 {
		return 0, ErrTooLarge
	}
	return n, err
}
