/* Converts argv[1] to the GLB argv[2] through assimp's C interface, with no post-processing. */
#include <assimp/cexport.h>
#include <assimp/cimport.h>
#include <stdio.h>

int main(int argc, char **argv) {
  if (argc != 3) return 2;
  const struct aiScene *scene = aiImportFile(argv[1], 0);
  if (scene && aiExportScene(scene, "glb2", argv[2], 0) == aiReturn_SUCCESS) return 0;
  fprintf(stderr, "%s\n", aiGetErrorString());
  return 1;
}
