title: The OpenGL development files are missing
breaks: build
explanation: >-
  Running OpenGL programs needs only the libraries. Building them also needs headers and link
  libraries, which come in separate packages.
signs:
  - {weight: 5, when: [goal == "build", "!gl_headers"]}
  - weight: 10
    proves: true
    phrase: ["gl/*.h: no such file", "egl/*.h: no such file", "glfw/*.h: no such file", "x11/*.h: no such file", "khr/*.h: no such file", "gles*.h: no such file"]
  - weight: 8
    # Compilers translate the words around a header's name.
    phrase: ["fatal*: gl/*.h", "fatal*: egl/*.h", "fatal*: glfw/*.h", "fatal*: x11/*.h", "gl/*.h*没有那个文件", "no package 'gl", package gl*pkg-config search path,
      "cannot find -lgl", "cannot find -legl", "cannot find -lx11", "cannot find -lxi", "cannot find -lxmu", "cannot find -lopengl",
      could not find opengl, could not find glut, could not find glew, could not find x11, provided by "glfw3", "gl/*.h' file not found",
      "cannot open include*gl/", "warning - libgl*not found", "warning - gl*.h not found", "warning - libx11*not found",
      "libglut.so*cannot open shared", "libglu.so*cannot open shared", "libglfw.so*cannot open shared", "libglew.so*cannot open shared"]
  - {weight: 4, phrase: ["undefined reference to `gl", "undefined reference to 'gl"]}
ask:
  question: Does the program use OpenGL, and does the compiler complain of a GL header or library?
  command: ls /usr/include/GL/gl.h /usr/include/GL/glu.h /usr/include/GL/freeglut.h /usr/include/EGL/egl.h
fixes:
  - summary: Install the development packages for OpenGL, EGL, GLU, GLUT, GLFW and X11.
    root: true
    commands:
      ubuntu: &apt sudo apt install freeglut3-dev libglu1-mesa-dev libegl-dev libglfw3-dev libxi-dev libxmu-dev
      debian: *apt
      fedora: sudo dnf install freeglut-devel mesa-libGLU-devel libglvnd-devel glfw-devel libXi-devel libXmu-devel
      arch: sudo pacman -S --needed freeglut glu glfw libxi libxmu
      suse: sudo zypper install freeglut-devel glu-devel Mesa-libEGL-devel libglfw-devel libXi-devel libXmu-devel
    undo:
      any: "# remove the packages that it listed as new"
example:
  wrong: |
    nvcc app.cu -lglut -lGL   # fatal error: GL/gl.h
  right: |
    # after installing the packages
    nvcc app.cu -lglut -lGLU -lGL
links: [https://docs.nvidia.com/cuda/cuda-installation-guide-linux/]
