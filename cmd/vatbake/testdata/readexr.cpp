// Prints an EXR's width and height, then each pixel's R, G, B and A, as the OpenEXR library reads them.
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>

#include <cstdio>
#include <vector>

int main(int, char **argv) {
  Imf::InputFile file(argv[1]);
  const Imath::V2i size = file.header().dataWindow().max + Imath::V2i(1, 1);
  std::vector<float> pixels(4 * size.x * size.y);
  Imf::FrameBuffer buffer;
  float *first = pixels.data();
  for (const char *channel : {"R", "G", "B", "A"}) {
    buffer.insert(channel, Imf::Slice(Imf::FLOAT, reinterpret_cast<char *>(first++), 16, 16 * size.x));
  }
  file.setFrameBuffer(buffer);
  file.readPixels(0, size.y - 1);
  std::printf("%d %d\n", size.x, size.y);
  for (float value : pixels) {
    std::printf("%.9g\n", value);
  }
}
