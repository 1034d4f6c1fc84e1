title: libGL or libEGL is not installed
breaks: sharing
per_program: true
explanation: >-
  Programs reach any vendor's OpenGL through libglvnd, which provides libGL and libEGL. It is not
  part of NVIDIA's driver, and servers and container images often lack it.
confirm:
  all: ["!gl_loader", cuda_starts]
rule_out:
  any: [os != "linux"]
signs:
  - weight: 10
    proves: true
    phrase: ["libgl.so.1: cannot open shared", "libegl.so.1: cannot open shared", "libopengl.so.0: cannot open shared",
      "libglx.so.0: cannot open shared", "libgldispatch.so.0: cannot open shared", "libglesv2.so.2: cannot open shared"]
  - {weight: 7, phrase: [unable to load egl library, unable to load opengl library, libegl.so*not loaded, libgl.so*not found, libegl.so*not found,
      "libegl.so: cannot open", "libgl.so: cannot open", failed to load glx, loading shared librar*libgl.so, loading shared librar*libegl.so,
      loading shared librar*libopengl.so, "importerror: libgl.so", "importerror: libegl.so", nonetype*attribute 'egl, nonetype*attribute 'glget]}
ask:
  question: Does that command list nothing?
  command: ldconfig -p | grep -E 'libGL.so.1|libEGL.so.1'
fixes:
  - summary: Install libglvnd. In a container, add it to the image.
    root: true
    commands:
      ubuntu: &apt sudo apt install libgl1 libegl1 libopengl0
      debian: *apt
      fedora: sudo dnf install libglvnd-glx libglvnd-egl libglvnd-opengl
      arch: sudo pacman -S libglvnd
      suse: sudo zypper install libglvnd
    undo:
      ubuntu: &remove sudo apt remove libgl1 libegl1 libopengl0
      debian: *remove
      fedora: sudo dnf remove libglvnd-glx libglvnd-egl libglvnd-opengl
      arch: sudo pacman -R libglvnd
      suse: sudo zypper remove libglvnd
links: [https://github.com/NVIDIA/libglvnd]
