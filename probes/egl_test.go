package probes

import (
	"context"
	"os"
	"path/filepath"
	"testing"

	"gpuwhy/knowledge"
)

type silent struct{}

func (silent) Answer(context.Context, knowledge.Request) knowledge.Facts { return knowledge.Facts{} }

func TestTheSpareVendorFileIsWrittenOnlyForItsTrial(t *testing.T) {
	dir := t.TempDir()
	m := &Machine{Root: os.DirFS("/"), Env: knowledge.Variables{vendorFilesVariable: ""}, Cache: filepath.Join(dir, "cache"), Vendor: silent{}}
	ask := func(probe knowledge.Probe, file string) knowledge.EGLVendors {
		return m.Answer(t.Context(), knowledge.Request{Probe: probe, Env: knowledge.EnvChange{vendorFilesVariable: &file}}).EGLVendors.Value
	}
	ask(knowledge.ProbeCUDA, filepath.Join(dir, "elsewhere.json"))
	before := ask(knowledge.ProbeEGLVendors, "")
	if written, _ := os.ReadDir(dir); before.NVIDIA || len(written) > 0 {
		t.Fatalf("before the trial: %+v, and %v written", before, written)
	}
	ask(knowledge.ProbeCUDA, before.Spare)
	if after := ask(knowledge.ProbeEGLVendors, before.Spare); !after.NVIDIA {
		t.Errorf("the spare file does not lead to NVIDIA: %+v", after)
	}
}
