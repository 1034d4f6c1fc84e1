package probes

import (
	"cmp"
	"slices"
	"strings"

	"gpuwhy/knowledge"
)

func (m *Machine) platform() knowledge.Facts {
	const releaseFile = "/proc/sys/kernel/osrelease"
	release := m.read(releaseFile)
	facts := knowledge.Facts{
		Host:          knowledge.Known(m.read("/proc/sys/kernel/hostname"), ""),
		Users:         knowledge.Known(strings.Fields(m.Env["USER"]+" "+m.Env["SUDO_USER"]), ""),
		OS:            knowledge.Known(knowledge.Linux, ""),
		Distro:        m.distro(),
		KernelRelease: knowledge.Known(release, releaseFile),
		WSL:           knowledge.Known(knowledge.WSLOf(release), releaseFile),
		Container: m.marked(
			[]string{"/.dockerenv", "/run/.containerenv", "/run/host/container-manager", "/.singularity.d"},
			"container", "APPTAINER_CONTAINER", "SINGULARITY_CONTAINER", "KUBERNETES_SERVICE_HOST"),
		Jetson:  m.marked([]string{"/etc/nv_tegra_release", "/dev/nvhost-ctrl-gpu", "/dev/nvgpu"}),
		Job:     m.marked(nil, knowledge.JobVariables...),
		SSH:     m.marked(nil, "SSH_CONNECTION"),
		Sudo:    m.marked(nil, "SUDO_USER"),
		Laptop:  m.laptop(),
		Env:     knowledge.Known(m.relevantVariables(), ""),
		Display: knowledge.Known(m.display(), ""),
	}
	if facts.WSL.Value > 0 {
		facts.WSLg = m.marked([]string{"/mnt/wslg/runtime-dir"}, "WSL2_GUI_APPS_ENABLED")
		facts.WSLGPU = knowledge.Known(m.exists("/dev/dxg"), "/dev/dxg")
	}
	return facts
}

// marked reports whether any of the files exists or any of the variables is set.
func (m *Machine) marked(files []string, variables ...string) knowledge.Fact[bool] {
	if i := slices.IndexFunc(files, m.exists); i >= 0 {
		return knowledge.Known(true, files[i])
	}
	if i := slices.IndexFunc(variables, func(name string) bool { return m.Env[name] != "" }); i >= 0 {
		return knowledge.Known(true, variables[i])
	}
	return knowledge.Known(false, "")
}

func (m *Machine) distro() knowledge.Fact[knowledge.Distro] {
	for _, file := range []string{"/etc/os-release", "/usr/lib/os-release"} {
		if text := m.read(file); text != "" {
			ids := strings.Fields(field(text, "ID") + " " + field(text, "ID_LIKE"))
			name := cmp.Or(field(text, "PRETTY_NAME"), field(text, "NAME"))
			return knowledge.Known(knowledge.Distro{Name: name, Family: knowledge.FamilyOf(ids...)}, file)
		}
	}
	return knowledge.Fact[knowledge.Distro]{}
}

func (m *Machine) laptop() knowledge.Fact[bool] {
	const file = "/sys/class/dmi/id/chassis_type"
	portable := []string{"8", "9", "10", "14", "30", "31", "32"} // SMBIOS chassis types
	if chassis := m.read(file); chassis != "" {
		return knowledge.Known(slices.Contains(portable, chassis), file)
	}
	return knowledge.Fact[bool]{}
}

func (m *Machine) relevantVariables() knowledge.Variables {
	relevant := knowledge.Variables{}
	for _, name := range knowledge.RelevantVariables {
		if value, set := m.Env[name]; set {
			relevant[name] = value
		}
	}
	return relevant
}

func (m *Machine) display() knowledge.Display {
	display := knowledge.DisplayOf(m.Env["DISPLAY"])
	switch wayland := m.Env["WAYLAND_DISPLAY"]; {
	case display.Kind == knowledge.NoDisplay && wayland != "":
		return knowledge.Display{Kind: knowledge.WaylandDisplay, Name: wayland}
	case display.Kind == knowledge.LocalDisplay && m.Env["XRDP_SESSION"]+m.Env["VNCDESKTOP"]+m.Env["CHROME_REMOTE_DESKTOP_SESSION"] != "":
		display.Kind = knowledge.VirtualDisplay
	}
	return display
}
