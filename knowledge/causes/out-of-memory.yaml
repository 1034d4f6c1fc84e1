title: The GPU is out of memory
breaks: program
explanation: >-
  The program asked for more GPU memory than is free. Other processes may hold some of it, or the
  program may never release what it takes each frame.
signs:
  - {weight: 7, error: 2, at: [alloc, init, sync, launch, map, other]}
  - {weight: 3.5, error: 2}
  - {weight: 9, phrase: [cuda out of memory, out of memory allocating, oom when allocating, cublas_status_alloc_failed, "resource_exhausted: out of memory"]}
  - {weight: 2, error: 46}
  - {weight: 8, phrase: [cudnn_status_alloc_failed, cufft_alloc_failed, cusparse_status_alloc_failed, failed to allocate*from device, gl_out_of_memory]}
  - {weight: 3.5, phrase: [cudnn_status_not_initialized, cudnn_status_internal_error, cublas_status_not_initialized, cufft_internal_error]}
ask:
  question: Does nvidia-smi show the GPU's memory nearly full while the program runs?
  command: nvidia-smi
fixes:
  - summary: Use a smaller batch or resolution, free what you allocate, or wait until other processes have finished.
avoid:
  - Ending other people's processes on a shared GPU.
example:
  wrong: |
    while (running) { cudaMalloc(&frame, size); draw(frame); }
  right: |
    cudaMalloc(&frame, size);
    while (running) draw(frame);
    cudaFree(frame);
