package watch

import (
	"io"
	"os/exec"
	"time"
)

// witness is an idle process in gpuwhy's group. Go cannot see who sent a signal, but one that also
// kills the witness went to the whole group, as Ctrl-C does, and has reached the program already.
type witness struct {
	lifeline io.Closer
	dead     chan struct{}
}

// newWitness returns one that never dies if it cannot start, so that every signal is passed on.
func newWitness() *witness {
	w := &witness{dead: make(chan struct{})}
	process := exec.Command("/bin/sh", "-c", "ulimit -c 0; exec /bin/cat")
	process.Env = []string{}
	lifeline, err := process.StdinPipe()
	if err != nil || process.Start() != nil {
		return w
	}
	w.lifeline = lifeline
	go func() {
		if _ = process.Wait(); !process.ProcessState.Exited() {
			close(w.dead)
		}
	}()
	return w
}

func (w *witness) died() bool {
	select {
	case <-w.dead:
		return true
	case <-time.After(100 * time.Millisecond):
		return false
	}
}

func (w *witness) dismiss() {
	if w.lifeline != nil {
		w.lifeline.Close()
	}
}
