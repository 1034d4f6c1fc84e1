//go:build linux && cgo

package native

import (
	"context"
	"os"
	"runtime"

	"gpuwhy/knowledge"
	"gpuwhy/probes"
)

// Serve answers the parent's requests on descriptors 3 and 4, which no library prints to.
func Serve() error {
	runtime.LockOSThread() // GL and CUDA contexts belong to a thread
	crashPlainly()
	return probes.Serve(context.Background(), &session{}, os.NewFile(3, "requests"), os.NewFile(4, "replies"))
}

// session keeps what earlier requests set up. Each request also sets up whatever it lacks, since
// it may be the first after a crash.
type session struct {
	cuda *cuda
	x    *xConnection
	// current is the OpenGL context that is current, if one was attempted.
	current *knowledge.Context
	surface surface
}

func (s *session) Answer(_ context.Context, request knowledge.Request) knowledge.Facts {
	switch request.Probe {
	case knowledge.ProbeNVML:
		return knowledge.Facts{NVML: knowledge.Known(askNVML(), "NVML")}
	case knowledge.ProbeCUDA:
		return knowledge.Facts{CUDA: knowledge.Known(s.driver().info, "")}
	case knowledge.ProbeXServer:
		return knowledge.Facts{XServer: s.xServer()}
	case knowledge.ProbeContext:
		return s.makeContext(request.API)
	case knowledge.ProbeTestKernel:
		return knowledge.Facts{TestKernel: s.testKernel()}
	case knowledge.ProbeRoundTrip:
		return knowledge.Facts{RoundTrips: []knowledge.Fact[knowledge.RoundTrip]{s.roundTrip(request.API)}}
	case knowledge.ProbeLibraries:
		return knowledge.Facts{Libraries: knowledge.Known(libraries(), "the dynamic loader")}
	default:
		return knowledge.Facts{}
	}
}

func (s *session) driver() *cuda {
	if s.cuda == nil {
		s.cuda = startCUDA()
	}
	return s.cuda
}

func libraries() []knowledge.Library {
	var found []knowledge.Library
	for _, name := range []string{knowledge.LibGL, knowledge.LibEGL, knowledge.LibNVIDIAGLX, knowledge.LibNVIDIAEGL, knowledge.LibStdCxx} {
		_, path, err := open(name)
		library := knowledge.Library{Name: name, Path: path}
		if err != nil {
			library.LoadError = err.Error()
		}
		found = append(found, library)
	}
	return found
}
