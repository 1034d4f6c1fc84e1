package watch

import (
	"bufio"
	"debug/elf"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gpuwhy/knowledge"
	"gpuwhy/probes"
	"gpuwhy/probes/transcript"
)

// records is a folder in gpuwhy's cache, where the loader and the driver write what the program does.
// With no cache to write in, dir is "" and only the program's output is seen.
type records struct{ dir string }

func newRecords() *records {
	cache := probes.CacheDir()
	if os.MkdirAll(cache, 0o700) != nil {
		return &records{}
	}
	dir, _ := os.MkdirTemp(cache, "run-")
	return &records{dir}
}

func (r *records) remove() {
	if r.dir != "" {
		os.RemoveAll(r.dir)
	}
}

// variables asks for the records, except those that the person already sends elsewhere.
func (r *records) variables(own knowledge.EnvChange) knowledge.EnvChange {
	change := knowledge.EnvChange{}
	free := func(name string) bool { return r.dir != "" && os.Getenv(name) == "" && own[name] == nil }
	if free("CUDA_LOG_FILE") {
		change["CUDA_LOG_FILE"] = new(filepath.Join(r.dir, "driver"))
	}
	// "scopes" writes only when a library is loaded. "libs" and "files" also write at exit, by when
	// a shell script may have reused the descriptor for a file of its own.
	if free("LD_DEBUG") {
		change["LD_DEBUG"], change["LD_DEBUG_OUTPUT"] = new("scopes"), new(filepath.Join(r.dir, "loader"))
	}
	return own.Then(change)
}

func (r *records) driverLog() knowledge.Facts {
	const firstErrors = 256 << 10
	log, err := os.Open(filepath.Join(r.dir, "driver"))
	if r.dir == "" || err != nil {
		return knowledge.Facts{}
	}
	defer log.Close()
	text, _ := io.ReadAll(io.LimitReader(log, firstErrors))
	return transcript.Complaints(string(text), knowledge.FromDriverLog, "the driver's log")
}

var relevantLibrary = regexp.MustCompile(`/lib(cuda|GL|EGL|OpenGL|stdc\+\+|glfw|SDL|Qt\dGui|gtk|glut|wayland-egl)[^/]*$|_dri\.so$`)

// loaded returns the relevant libraries that the program and its children loaded, and the
// processes that loaded libcuda. The loader writes a file for each process.
func (r *records) loaded() (libraries []string, pids []int) {
	files, _ := os.ReadDir(r.dir)
	for _, file := range files {
		pid, err := strconv.Atoi(strings.TrimPrefix(file.Name(), "loader."))
		if err != nil {
			continue
		}
		for _, library := range objectsIn(filepath.Join(r.dir, file.Name())) {
			if !slices.Contains(libraries, library) {
				libraries = append(libraries, library)
			}
			if strings.Contains(library, "/libcuda.so") {
				pids = append(pids, pid)
			}
		}
	}
	return libraries, slices.Compact(pids)
}

func objectsIn(file string) (objects []string) {
	log, err := os.Open(file)
	if err != nil {
		return nil
	}
	defer log.Close()
	lines := bufio.NewScanner(log)
	lines.Buffer(nil, 1<<20)
	for lines.Scan() {
		if _, rest, found := strings.Cut(lines.Text(), "\tobject="); found {
			if object, _, _ := strings.Cut(rest, " ["); relevantLibrary.MatchString(object) {
				objects = append(objects, object)
			}
		}
	}
	return objects
}

// linkage returns what a binary asks the loader for. A script has none.
func linkage(file string) (needed, runPath []string) {
	binary, err := elf.Open(file)
	if err != nil {
		return nil, nil
	}
	defer binary.Close()
	needed, _ = binary.ImportedLibraries()
	newer, _ := binary.DynString(elf.DT_RUNPATH)
	older, _ := binary.DynString(elf.DT_RPATH)
	return needed, append(newer, older...)
}
