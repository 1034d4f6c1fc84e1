//go:build !unix

package remote

import "os/exec"

// detach has nothing to do where there are no sessions; BatchMode alone forbids the prompts.
func detach(*exec.Cmd) {}
