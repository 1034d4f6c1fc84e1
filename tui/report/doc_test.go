package report

import (
	"strings"
	"testing"
)

func TestForeignTextStaysText(t *testing.T) {
	const hostile = "a\x1b]52;c;eA==\a\u202e\n# b ```` <script> [x](y) @all"
	var d Doc
	d.Add(Title, hostile)
	d.Add(Seen, hostile)
	const want = "## a \\# b \\`\\`\\`\\` \\<script\\> \\[x\\](y) \\@all\n\n`````text\na # b ```` <script> [x](y) @all\n`````\n"
	if got := d.Markdown(); got != want {
		t.Errorf("got  %q\nwant %q", got, want)
	}
	if text := d.Text(); strings.ContainsAny(text, "\x1b\a\u202e") {
		t.Errorf("got %q", text)
	}
}

func TestWrapKeepsFlagsWhole(t *testing.T) {
	if got := strings.Join(Wrap("- ", "run with --no-opengl-files again", 20), "|"); got != "- run with|  --no-opengl-files|  again" {
		t.Errorf("got %q", got)
	}
}
