/* The types that go-gl names, so that gpuwhy builds without GL packages. */
#include <stddef.h>
#include <stdint.h>

typedef int8_t khronos_int8_t;
typedef uint8_t khronos_uint8_t;
typedef int16_t khronos_int16_t;
typedef uint16_t khronos_uint16_t;
typedef int64_t khronos_int64_t;
typedef uint64_t khronos_uint64_t;
typedef float khronos_float_t;
typedef intptr_t khronos_intptr_t;
typedef ptrdiff_t khronos_ssize_t;
