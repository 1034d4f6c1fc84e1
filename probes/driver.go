package probes

import (
	"cmp"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gpuwhy/knowledge"
	"gpuwhy/probes/transcript"
)

func (m *Machine) gpus() knowledge.Fact[[]knowledge.GPU] {
	const bus = "/sys/bus/pci/devices"
	devices, err := fs.ReadDir(m.Root, rooted(bus))
	if err != nil || len(devices) == 0 {
		return knowledge.Failed[[]knowledge.GPU](bus, "it shows no devices at all")
	}
	gpus := []knowledge.GPU{}
	for _, device := range devices {
		// uevent is served from the kernel's memory, so reading it wakes no sleeping GPU.
		uevent := m.read(path.Join(bus, device.Name(), "uevent"))
		const displayClass = 3
		if class, _ := strconv.ParseInt(field(uevent, "PCI_CLASS"), 16, 32); class>>16 != displayClass {
			continue
		}
		vendor, id, _ := strings.Cut(strings.ToLower(field(uevent, "PCI_ID")), ":")
		number, _ := strconv.ParseInt(id, 16, 32)
		gpus = append(gpus, knowledge.GPU{
			Address: device.Name(), Vendor: knowledge.VendorOf(vendor), ID: int(number), Name: m.gpuName(vendor, id),
			Driver: cmp.Or(field(uevent, "DRIVER"), knowledge.NoDriver),
		})
	}
	return knowledge.Known(gpus, bus)
}

// gpuName looks in the system's list of PCI ids, if it has one.
func (m *Machine) gpuName(vendor, id string) string {
	maker := map[knowledge.Vendor]string{knowledge.NVIDIA: "NVIDIA ", knowledge.Intel: "Intel ", knowledge.AMD: "AMD "}[knowledge.VendorOf(vendor)]
	for _, list := range []string{"/usr/share/misc/pci.ids", "/usr/share/hwdata/pci.ids"} {
		_, section, _ := strings.Cut("\n"+m.read(list), "\n"+vendor+"  ")
		_, section, _ = strings.Cut(section, "\n")
		for line := range strings.Lines(section) {
			if name, found := strings.CutPrefix(line, "\t"+id+"  "); found {
				return maker + strings.TrimSpace(name)
			}
			if line[0] != '\t' && line[0] != '#' {
				break
			}
		}
	}
	return fmt.Sprintf("%sGPU %s:%s", maker, vendor, id)
}

// modules is asked before any vendor library loads, since those may load modules and create nodes.
func (m *Machine) modules() knowledge.Facts {
	facts := knowledge.Facts{
		Modules: m.loadedModules(), ModuleBuilt: m.moduleBuilt(), DKMS: m.dkms(), SecureBoot: m.secureBoot(), DeviceNodes: m.deviceNodes(),
	}
	const versionFile = "/proc/driver/nvidia/version"
	if driver, found := transcript.ParseDriver(m.read(versionFile)); found {
		facts.Driver = knowledge.Known(driver, versionFile)
	}
	return facts
}

func (m *Machine) loadedModules() knowledge.Fact[[]knowledge.Module] {
	const file = "/proc/modules"
	text, err := fs.ReadFile(m.Root, rooted(file))
	if err != nil {
		return knowledge.Failed[[]knowledge.Module](file, err.Error())
	}
	modules := []knowledge.Module{}
	for line := range strings.Lines(string(text)) {
		if columns := strings.Fields(line); len(columns) > 2 && slices.Contains(knowledge.RelevantModules, columns[0]) {
			users, _ := strconv.Atoi(columns[2]) // "-" where the kernel keeps no count
			modules = append(modules, knowledge.Module{Name: columns[0], Loaded: true, Users: users})
		}
	}
	return knowledge.Known(modules, file)
}

// Debian calls the file nvidia-current.ko. nvidiafb and nvidia-wmi-ec-backlight are the kernel's own.
var nvidiaModule = regexp.MustCompile(`/nvidia(-current|-tesla|-legacy)?(-\d+x*)?(-open)?\.ko`)

func (m *Machine) moduleBuilt() knowledge.Fact[bool] {
	index := path.Join("/lib/modules", m.read("/proc/sys/kernel/osrelease"), "modules.dep")
	if text := m.read(index); text != "" {
		return knowledge.Known(nvidiaModule.MatchString(text), index)
	}
	return knowledge.Fact[bool]{}
}

func (m *Machine) dkms() knowledge.Fact[[]knowledge.DKMS] {
	const tree = "/var/lib/dkms"
	drivers := []knowledge.DKMS{}
	for _, folder := range m.glob(tree + "/nvidia*/[0-9][0-9][0-9].*") {
		driver := knowledge.DKMS{Version: knowledge.Version(path.Base(folder))}
		for _, built := range m.glob(folder + "/*/*/module") {
			driver.Kernel = path.Base(path.Dir(path.Dir(built)))
		}
		drivers = append(drivers, driver)
	}
	return knowledge.Known(drivers, tree)
}

func (m *Machine) secureBoot() knowledge.Fact[bool] {
	const variable = "/sys/firmware/efi/efivars/SecureBoot-8be4df61-93ca-11d2-aa0d-00e098032b8c"
	const attributeBytes = 4
	if value, _ := fs.ReadFile(m.Root, rooted(variable)); len(value) > attributeBytes {
		return knowledge.Known(value[attributeBytes] == 1, "efivars")
	}
	if m.exists("/sys/firmware/acpi") && !m.exists("/sys/firmware/efi") {
		return knowledge.Known(false, "not booted by UEFI")
	}
	return knowledge.Fact[bool]{}
}

func (m *Machine) deviceNodes() knowledge.Fact[[]knowledge.Node] {
	nodes := []knowledge.Node{}
	for _, node := range slices.Concat(m.glob("/dev/nvidiactl"), m.glob("/dev/nvidia[0-9]*"), m.glob("/dev/nvidia-uvm")) {
		nodes = append(nodes, knowledge.Node{Path: node, Usable: m.MayOpen(node)})
	}
	return knowledge.Known(nodes, "")
}

var logLevel = regexp.MustCompile(`^<\d+>`)

func (m *Machine) kernelLog() knowledge.Facts {
	const source = "kernel log"
	log, err := m.KernelLog()
	if err != nil {
		return knowledge.Facts{KernelLog: knowledge.Failed[bool](source, err.Error())}
	}
	// The log is full of words that would pass for circumstances, so only the GPU's own lines are read.
	subjects := []string{"NVRM", "nvidia", "module with unavailable key", "unsigned module"}
	var relevant strings.Builder
	for line := range strings.Lines(log) {
		if slices.ContainsFunc(subjects, func(subject string) bool { return strings.Contains(line, subject) }) {
			relevant.WriteString(logLevel.ReplaceAllString(line, ""))
		}
	}
	facts := transcript.Complaints(relevant.String(), knowledge.FromKernelLog, source)
	facts.KernelLog = knowledge.Known(true, source)
	return facts
}
