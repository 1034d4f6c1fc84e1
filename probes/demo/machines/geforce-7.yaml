title: A GeForce 7950, which is older than CUDA
like: nouveau
goal: cuda
files:
  /sys/bus/pci/devices/0000:01:00.0/uevent: "DRIVER=nouveau\nPCI_CLASS=30000\nPCI_ID=10DE:0294"
  /lib/modules/6.8.0-51-generic/modules.dep: "kernel/drivers/video/fbdev/nvidia/nvidiafb.ko:"
nvml: {status: library not found}
cuda: {library: "", loaderror: "libcuda.so.1: cannot open shared object file", init: 0, version: ""}
gl: {renderer: NV49}
