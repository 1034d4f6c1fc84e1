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

// ioctl runs a call on a file's descriptor. File.Fd would switch off its deadlines.
func ioctl(file *os.File, call func(fd int)) {
	if conn, err := file.SyscallConn(); err == nil {
		_ = conn.Control(func(fd uintptr) { call(int(fd)) }) // fails only on a closed file
	}
}

func modesOf(file *os.File) (modes *unix.Termios) {
	ioctl(file, func(fd int) {
		if got, err := unix.IoctlGetTermios(fd, unix.TCGETS); err == nil {
			modes = got
		}
	})
	return modes
}

func setModes(file *os.File, modes *unix.Termios) {
	ioctl(file, func(fd int) { _ = unix.IoctlSetTermios(fd, unix.TCSETS, modes) }) // a terminal that is gone needs none
}

func newStream(target *os.File) (*stream, error) {
	s := &stream{target: target, modes: modesOf(target), done: make(chan struct{})}
	if s.modes == nil {
		var err error
		if s.ourEnd, s.programEnd, err = os.Pipe(); err == nil {
			ioctl(s.ourEnd, func(fd int) { _, _ = unix.FcntlInt(uintptr(fd), unix.F_SETPIPE_SZ, pipeSize) })
		}
		return s, err
	}
	blocking, programEnd, err := pty.Open()
	if err != nil {
		return nil, err
	}
	defer blocking.Close()
	fd, err := unix.FcntlInt(blocking.Fd(), unix.F_DUPFD_CLOEXEC, 0)
	if err == nil {
		err = unix.SetNonblock(fd, true)
	}
	s.ourEnd, s.programEnd = os.NewFile(uintptr(fd), "pty"), programEnd
	setModes(programEnd, s.modes)
	return s, err
}

func (o *output) resize() {
	for _, s := range o.streams {
		ioctl(s.target, func(target int) {
			if size, err := unix.IoctlGetWinsize(target, unix.TIOCGWINSZ); err == nil {
				ioctl(s.ourEnd, func(fd int) { _ = unix.IoctlSetWinsize(fd, unix.TIOCSWINSZ, size) })
			}
		})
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
		_ = s.ourEnd.SetReadDeadline(start.Add(tick)) // both kinds of stream support it
		n, err := s.ourEnd.Read(buffer)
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
		if err != nil && !os.IsTimeout(err) {
			return
		}
		// Waking for every block of bulk output would slow the program. The pipe holds it meanwhile.
		if s.modes == nil && n >= block && n < len(buffer)/4 {
			time.Sleep(2 * time.Millisecond)
		}
	}
}

// mirror hands a change of terminal modes, such as curses makes, on to the real terminal. It
// also takes back the pseudo-terminal's newline translation, which the real one does again.
func (s *stream) mirror(chunk []byte) []byte {
	if s.modes == nil {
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
