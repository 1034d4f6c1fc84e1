title: The GPU has dropped off the PCI bus
breaks: cuda
explanation: >-
  The driver lost contact with the GPU (Xid 79). The usual reasons are power, heat, a loose card or
  riser, or PCIe power saving. It does not come back until the machine restarts.
confirm:
  all: [nvml == "gpu lost"]
rule_out:
  any: [probed]
signs:
  - {weight: 10, proves: true, xid: 79}
  - {weight: 10, proves: true, phrase: [fallen off the bus, gpu is lost]}
  - {weight: 7, phrase: unable to determine the device handle}
  - {weight: 6, phrase: [nvidia*(rev ff), nvidia*unable to change power state from d3]}
ask:
  question: Does the kernel log show Xid 79, or "fallen off the bus"?
  command: sudo dmesg | grep -E 'NVRM|Xid'
fixes:
  - summary: Power the machine off and on. If it recurs, check the card's seating, power cables, power supply and cooling.
    root: true
    reboot: true
links: [https://docs.nvidia.com/deploy/xid-errors/]
