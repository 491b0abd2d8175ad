// Restores RGBA rows stored as differences from the mean of left and above.
#include <stddef.h>

#define BPP 4

static void unfilter_row(unsigned char *row, const unsigned char *above,
                         const unsigned char *coded, size_t bytes) {
  size_t i;
  for (i = 0; i < BPP; i++)
    row[i] = coded[i] + (above[i] >> 1);
  for (; i < bytes; i++)
    row[i] = coded[i] + ((row[i - BPP] + above[i]) >> 1);
}

// The image begins with a row of zeros.
void unfilter_average(unsigned char *image, const unsigned char *coded,
                      unsigned width, unsigned height) {
  size_t pitch = (size_t)width * BPP;
  for (unsigned y = 0; y < height; y++)
    unfilter_row(image + (y + 1) * pitch, image + y * pitch, coded + y * pitch,
                 pitch);
}

#ifdef SETUP
SETUP(unfilter_average, 14, 128, 3400) {
  unsigned char *coded = RANDOM(BPP * n * n, unsigned char, 0, 255);
  unsigned char *image = ZEROS(BPP * n * (n + 1), unsigned char);
  REPEAT unfilter_average(image, coded, n, n);
}
#endif
