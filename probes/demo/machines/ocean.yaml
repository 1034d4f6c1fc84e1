title: 100,000 vertices fail with grid 196, block 16x64
like: healthy
printed: |
  cudaGraphicsUnmapResources: unspecified launch failure
