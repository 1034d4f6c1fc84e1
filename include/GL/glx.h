/* All that go-gl needs of GLX, so that gpuwhy builds without GL packages. */
typedef unsigned char GLubyte;
void *glXGetProcAddress(const GLubyte *name);
