package main

import (
	"encoding/json"
	"os"
	"testing"

	"go.yaml.in/yaml/v3"
)

const oceanProfile = `name: Ocean
goal: window
driver: ">= 550"
toolkit: 12.10
gpu_memory: 12 GB
compiler: gcc >= 11
headers: [GL/gl.h, GL/glew.h, {name: fftw3.h, debian: libfftw3-dev}]
commands: [cmake]
advice:
  gl-on-igpu: "Start it with tools/offload. \e[2J"
`

func (s sandbox) validateProfile(text string) {
	s.Helper()
	var parsed any
	s.must(yaml.Unmarshal([]byte(text), &parsed))
	asJSON, err := json.Marshal(parsed)
	s.must(err)
	validate(s, "profile.schema.json", string(asJSON))
}

func TestOnboardIsAGate(t *testing.T) {
	t.Parallel()
	s := newSandbox(t)
	s.gpuwhy("onboard", "--demo", "healthy").expect(0, "GL/freeglut.h", "has everything")
	s.write("gpuwhy.yaml", oceanProfile)
	s.validateProfile(oceanProfile)
	s.gpuwhy("onboard", "--demo", "healthy").expect(1, "ok Toolkit 12.10 or later", "ok 12 GB", "UNMET GL/glew.h", "sudo apt install libglew-dev", "sudo apt install libfftw3-dev")
	s.gpuwhy("onboard", "--demo", "no-gl-libs").expect(1, "sudo dnf install glew-devel", `dnf provides \*/fftw3.h`)
	if needs := s.gpuwhy("onboard", "--json", "--demo", "hybrid-laptop").expect(1, "tools/offload").object().Needs; needs[0].State != "met" || needs[2].State != "unmet" {
		t.Errorf("the needs are %+v", needs)
	}
}

func TestTeamAdviceShowsEverywhere(t *testing.T) {
	t.Parallel()
	s := newSandbox(t)
	s.write("gpuwhy.yaml", oceanProfile)
	s.write("src/saved.json", s.gpuwhy("check", "--json", "--demo", "hybrid-laptop").stdout)
	s.dir += "/src"
	s.gpuwhy("check", "--demo", "hybrid-laptop").expect(1, "Your team's advice", "tools/offload", "!\x1b")
	s.gpuwhy("explain", "saved.json").expect(1, "tools/offload")
	s.gpuwhy("report", "saved.json").expect(0, "tools/offload")
	s.gpuwhy("causes", "gl-on-igpu").expect(0, "tools/offload", "!\x1b")
	s.gpuwhy("compare", "saved.json", "saved.json", "saved.json").expect(0, "tools/offload", "!\x1b")
}

func TestAProfileRunsNothing(t *testing.T) {
	t.Parallel()
	s := newSandbox(t).withCUDA("")
	for _, name := range []string{"tool", "g++", "nvcc"} {
		s.write(name, "#!/bin/sh\necho ran >>"+s.dir+"/ran")
	}
	s.write("bin/tool", s.read("tool"))
	s.write("gpuwhy.yaml", "compiler: gcc\ncommands: [tool]\nlibraries: [libcuda.so.1]")
	s.with("PATH=.:"+s.dir+"/bin").gpuwhy("onboard").expect(1, "ok tool", "ok libcuda.so.1", "UNMET gcc")
	if s.read("ran") != "" {
		t.Error("something from the repository was run")
	}
	s.write("gpuwhy.yaml", "goal: cuda\ncomands: [x]")
	s.gpuwhy("onboard").expect(2, `gpuwhy.yaml:2: unknown key "comands"; did you mean "commands"?`)
	s.gpuwhy("check", "--demo", "healthy").expect(0, "going on without the profile: gpuwhy.yaml:2")
	s.gpuwhy("check", "--demo", "healthy", "--profile", "gpuwhy.yaml").expect(2, "gpuwhy.yaml:2")
}

func TestInitWritesAProfileThatItsMachineMeets(t *testing.T) {
	t.Parallel()
	s := newSandbox(t)
	s.gpuwhy("onboard", "--init", "--demo", "nouveau").expect(1, "CUDA does not work here")
	if _, err := os.Stat(s.dir + "/gpuwhy.yaml"); err == nil {
		t.Error("a broken machine became the model")
	}
	s.gpuwhy("onboard", "--init", "--demo", "healthy").expect(0, "Wrote gpuwhy.yaml")
	s.validateProfile(s.read("gpuwhy.yaml"))
	s.gpuwhy("onboard", "--demo", "healthy").expect(0, "Driver 580 or later", "Compute capability 8.6", "gcc 13 or later")
	s.gpuwhy("onboard", "--init", "--demo", "healthy").expect(2, "gpuwhy.yaml exists")
}

func TestOnboardWalksANewcomerThrough(t *testing.T) {
	t.Parallel()
	s := newSandbox(t).withCUDA("")
	s.write("gpuwhy.yaml", "name: Ocean\ncommands: [mesher]")
	s = s.with("PATH=" + s.dir + "/bin")
	w := s.terminal(80, 24, "onboard").sees("setting up for Ocean", "step 1 of 2", "CUDA runs: met").types(enter).sees("mesher: unmet")
	s.write("bin/mesher", "")
	w.types("r").sees("mesher: met").types(enter).exits(0).sees("has everything")
	s.with("TERM=dumb").terminal(100, 40, "onboard").sees("Step 1 of 2").types("\r").sees("Step 2 of 2").types("\r").exits(0)
}
