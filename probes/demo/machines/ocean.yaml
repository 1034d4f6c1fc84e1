title: A healthy machine, and a simulation that dies at 100,000 vertices (grid 196, block 16x64)
like: healthy
printed: |
  cudaGraphicsUnmapResources: unspecified launch failure
