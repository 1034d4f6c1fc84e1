// Package snapshot reads the JSON that gpuwhy prints. Only the facts and their header are read
// back; the verdict is always worked out afresh.
package snapshot

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"time"

	"gpuwhy/knowledge"
)

// Schema is the version of the format that this release writes, and the newest that it reads.
const Schema = 1

// Header says where and when a snapshot was taken.
type Header struct {
	Schema  int       `json:"schema"`
	Version string    `json:"version"`
	Time    time.Time `json:"time"`
	Host    string    `json:"host"`
}

// Snapshot is one saved check.
type Snapshot struct {
	Header
	Goal  knowledge.Goal  `json:"goal"`
	Facts knowledge.Facts `json:"facts"`
}

var opening = regexp.MustCompile(`(?m)^\s*\{\s*"(schema|causes)"\s*:`)

// Starts reports whether a text is a snapshot rather than a log. If so, it skips what stands before
// it, such as a prompt or a code fence; otherwise it consumes nothing.
func Starts(text *bufio.Reader) bool {
	const preamble = 1024
	start, _ := text.Peek(preamble)
	at := opening.FindIndex(start)
	if at != nil {
		_, _ = text.Discard(at[0]) // it has been peeked at
	}
	return at != nil
}

// Read returns every snapshot in a text, which holds one for each host that was checked.
func Read(text io.Reader) ([]Snapshot, error) {
	var all []Snapshot
	for decoder := json.NewDecoder(text); ; {
		var s Snapshot
		err := decoder.Decode(&s)
		switch {
		case errors.Is(err, io.EOF), len(all) > 0 && err != nil && endsFence(decoder.Buffered()):
			return all, nil
		case s.Schema > Schema: // before err, since a newer format may not fit these types
			return nil, fmt.Errorf("it has schema %d, and this gpuwhy reads up to %d; use a newer gpuwhy", s.Schema, Schema)
		case err != nil:
			return nil, fmt.Errorf("it is not a whole snapshot: %w", err)
		case s.Schema < 1 || !slices.Contains(knowledge.Goals, s.Goal):
			return nil, errors.New("it is JSON, but not a snapshot from gpuwhy --json")
		}
		all = append(all, s)
	}
}

func endsFence(rest io.Reader) bool {
	text, _ := io.ReadAll(rest) // it is in memory
	return strings.TrimSpace(string(text)) == "```"
}
