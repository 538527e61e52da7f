# The README's test command, with the independent readers that some tests use.
scripts/apt-install libopenexr-dev g++ pkg-config gltfpack
scripts/test
