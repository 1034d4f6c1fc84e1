title: CUDA 2.1's emulation mode, with no NVIDIA GPU
like: geforce-7
files:
  /proc/sys/kernel/hostname: laptop
  /sys/class/dmi/id/chassis_type: "10"
  /sys/bus/pci/devices/0000:00:02.0/uevent: "DRIVER=i915\nPCI_CLASS=30000\nPCI_ID=8086:3E9B"
  /sys/bus/pci/devices/0000:01:00.0/uevent: null
  /sys/bus/pci/devices/0000:01:00.1/uevent: null
  /proc/modules: ""
  /usr/local/cuda/include/cuda.h: "#define CUDA_VERSION 2010"
gl: {vendor: Intel, renderer: Mesa Intel(R) UHD Graphics 630 (CFL GT2)}
printed: |
  $ bin/linux/emurelease/deviceQuery
  cudaSafeCall() Runtime API error in file <deviceQuery.cu>, line 59: feature is not yet implemented.
