title: The code uses helpers from the old CUDA SDK
breaks: build
explanation: >-
  cutil.h and its macros belonged to the samples, not to CUDA, and went away with CUDA 5. Their
  successors, helper_cuda.h and its siblings, are in the cuda-samples repository.
signs:
  - weight: 10
    proves: true
    phrase: ["cutil*.h: no such file", "cutil*.h' file not found", cannot open*cutil, cannot find -lcutil, "shrutils.h: no such file", "shrqatest.h: no such file"]
  - {weight: 8, phrase: [cutilsafecall*undefined, cut_safe_call*undefined, cuda_safe_call*undefined, undefined reference to*cutcreatetimer, cut_device_init*undefined]}
  - {weight: 7, phrase: ["helper_*.h: no such file", cannot open*helper_cuda.h]}
ask:
  question: Does the code include cutil.h, cutil_inline.h or helper_cuda.h?
  command: grep -rnE 'cutil|helper_cuda' .
fixes:
  - summary: Replace cutil's macros with an error check of your own, or with helper_cuda.h from the Common folder of cuda-samples.
avoid:
  - Installing an ancient toolkit to get the header. It cannot target today's GPUs.
example:
  wrong: |
    #include <cutil.h>
    CUDA_SAFE_CALL(cudaMalloc(&p, size));
  right: |
    #include <helper_cuda.h>  // -I cuda-samples/Common
    checkCudaErrors(cudaMalloc(&p, size));
links: [https://github.com/NVIDIA/cuda-samples]
