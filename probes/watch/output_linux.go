package watch

import (
	"bytes"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/creack/pty"
	"golang.org/x/sys/unix"

	"gpuwhy/knowledge"
)

// output passes the program's output on, and lets the readers see it.
type output struct {
	stdout, stderr *stream
	streams        []*stream
	printed        atomic.Int64
	finish         func() knowledge.Facts
}

// stream stands between the program and one of gpuwhy's own outputs. For a terminal it is a
// pseudo-terminal, so that the program still colours and flushes its lines.
type stream struct {
	target, ourEnd, programEnd *os.File
	modes                      *unix.Termios
	isTerminal                 bool
	backlog                    backlog
	ending                     atomic.Bool
	done                       chan struct{}
}

func newOutput(stdout, stderr *os.File) (*output, error) {
	o := &output{}
	var err error
	if o.stdout, err = newStream(stdout); err != nil {
		return nil, err
	}
	o.stderr, o.streams = o.stdout, []*stream{o.stdout}
	// Where both go to one place, one stream keeps them in order.
	if !sameFile(stdout, stderr) {
		if o.stderr, err = newStream(stderr); err != nil {
			return nil, err
		}
		o.streams = append(o.streams, o.stderr)
	}
	o.resize()
	o.finish = sync.OnceValue(o.drain)
	return o, nil
}

func sameFile(a, b *os.File) bool {
	first, errA := a.Stat()
	second, errB := b.Stat()
	return errA == nil && errB == nil && os.SameFile(first, second)
}

func modesOf(file *os.File) *unix.Termios {
	modes, err := unix.IoctlGetTermios(int(file.Fd()), unix.TCGETS)
	if err != nil {
		return nil
	}
	return modes
}

func setModes(file *os.File, modes *unix.Termios) {
	_ = unix.IoctlSetTermios(int(file.Fd()), unix.TCSETS, modes) // a terminal that is gone needs none
}

func newStream(target *os.File) (s *stream, err error) {
	s = &stream{target: target, modes: modesOf(target), done: make(chan struct{})}
	if s.isTerminal = s.modes != nil; s.isTerminal {
		if s.ourEnd, s.programEnd, err = pty.Open(); err == nil {
			setModes(s.programEnd, s.modes)
		}
		return s, err
	}
	// os.Pipe would join Go's poller, which then wakes at every write, and slows the writer.
	var ends [2]int
	if err = unix.Pipe2(ends[:], unix.O_CLOEXEC); err != nil {
		return nil, err
	}
	s.ourEnd, s.programEnd = os.NewFile(uintptr(ends[0]), "output"), os.NewFile(uintptr(ends[1]), "output")
	_, _ = unix.FcntlInt(s.ourEnd.Fd(), unix.F_SETPIPE_SZ, pipeSize) // the usual size works too
	return s, nil
}

func (o *output) resize() {
	for _, s := range o.streams {
		if s.isTerminal {
			_ = pty.InheritSize(s.target, s.ourEnd) // a terminal that is gone needs none
		}
	}
}

// handOver starts copying, once the program has its own ends of the streams.
func (o *output) handOver() {
	for _, s := range o.streams {
		s.programEnd.Close()
		go s.copy(&o.printed)
	}
}

const (
	// tick is how often a silent stream looks for changed terminal modes, and for the program's end.
	tick = 50 * time.Millisecond
	// Once the program has ended, what it left running gets this long to finish printing.
	lingering = 250 * time.Millisecond
	// pipeSize makes for fewer wake-ups under a program that prints a lot.
	pipeSize = 1 << 20
	// block is what stdio writes at a time, once nobody is waiting for each line.
	block = 4096
)

func (s *stream) copy(printed *atomic.Int64) {
	defer close(s.done)
	defer s.ourEnd.Close()
	buffer := make([]byte, pipeSize/4)
	// Only time spent waiting for output counts, so a slow reader downstream loses nothing.
	for waited, late := time.Duration(0), 0; waited < lingering && late <= 2*pipeSize; {
		ended, start := s.ending.Load(), time.Now()
		n, err := s.read(buffer)
		if ended {
			waited, late = waited+time.Since(start), late+n
		}
		if chunk := s.mirror(buffer[:n]); n > 0 {
			printed.Add(int64(n))
			s.backlog.add(chunk)
			if _, err := s.target.Write(chunk); err != nil {
				return
			}
		}
		if err != nil {
			return
		}
		// Waking for every block of bulk output would slow the program. The pipe holds it meanwhile.
		if !s.isTerminal && n >= block && n < len(buffer)/4 {
			time.Sleep(4 * time.Millisecond)
		}
	}
}

// read returns nothing if nothing comes within a tick.
func (s *stream) read(buffer []byte) (int, error) {
	if ready, _ := unix.Poll([]unix.PollFd{{Fd: int32(s.ourEnd.Fd()), Events: unix.POLLIN}}, int(tick.Milliseconds())); ready <= 0 {
		return 0, nil
	}
	return s.ourEnd.Read(buffer)
}

// mirror hands a change of terminal modes, such as curses makes, on to the real terminal. It
// also takes back the pseudo-terminal's newline translation, which the real one does again.
func (s *stream) mirror(chunk []byte) []byte {
	if !s.isTerminal {
		return chunk
	}
	if now := modesOf(s.ourEnd); now != nil && *now != *s.modes {
		s.modes = now
		setModes(s.target, now)
	}
	if translating := uint32(unix.OPOST | unix.ONLCR); s.modes.Oflag&translating == translating {
		return bytes.ReplaceAll(chunk, []byte("\r\n"), []byte("\n"))
	}
	return chunk
}

func (o *output) drain() knowledge.Facts {
	for _, s := range o.streams {
		s.ending.Store(true)
	}
	for _, s := range o.streams {
		<-s.done
	}
	return o.soFar()
}

func (o *output) soFar() (facts knowledge.Facts) {
	for _, s := range o.streams {
		facts = s.backlog.read().Merge(facts) // standard error first
	}
	return facts
}
