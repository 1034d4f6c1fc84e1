// Package native calls the vendors' libraries: NVML, libcuda, Xlib, GLX, EGL and OpenGL. They crash
// and hang, so this package runs only in a child process.
package native
