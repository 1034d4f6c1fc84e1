package watch

import (
	"strings"
	"testing"
)

func TestParseTakesOffOnlyWhatItUnderstands(t *testing.T) {
	for line, want := range map[string]string{
		"./app A=1":           " | ./app A=1",
		"A=1 ./app":           "A=1 | ./app",
		"env -u B A=1 ./app":  "env -u B A=1 | ./app",
		"env":                 " | env",
		"env A=1":             " | env A=1",
		"env -i ./app":        " | env -i ./app",
		"PATH=/opt/bin solve": " | env PATH=/opt/bin solve",
	} {
		command := Parse(strings.Fields(line))
		if got := command.Env.Line(nil) + " | " + strings.Join(command.Args, " "); got != want {
			t.Errorf("%s: got %q, want %q", line, got, want)
		}
	}
}
