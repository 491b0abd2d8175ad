// Animates blobs that melt into each other, and prints the last frame.
//
//   blobs [COUNT]
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 576, HEIGHT = 320, MAX_BLOBS = 64, FRAMES = 200 };

struct blob {
  float x, y, mass;
};

// Each pixel adds up the blobs in order. Clang keeps that order by
// staying scalar; weft keeps it by giving each pixel a lane of its own.
void sum_field(float *field, int width, int height, const struct blob *blobs,
               int count) {
  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++) {
      float sum = 0;
      for (int i = 0; i < count; i++) {
        float dx = x - blobs[i].x, dy = y - blobs[i].y;
        sum += blobs[i].mass / (dx * dx + dy * dy + 1);
      }
      field[y * width + x] = sum;
    }
}

// sqrtf may set errno, which is enough to keep this loop scalar in Clang.
void shade(unsigned char *pixels, const float *field, int count) {
  for (int i = 0; i < count; i++) {
    int level = (int)(220 * sqrtf(field[i])) - 110;
    pixels[i] = level < 0 ? 0 : level > 255 ? 255 : level;
  }
}

static struct blob blob_at(int i, int frame) {
  float t = frame * 0.01f;
  return (struct blob){
      WIDTH * (0.5f + 0.38f * sinf(t * (1 + 0.21f * i) + i)),
      HEIGHT * (0.5f + 0.32f * cosf(t * (1.4f + 0.13f * i) + 2 * i)),
      200 + 35 * i};
}

int main(int argc, char **argv) {
  int count = argc > 1 ? atoi(argv[1]) : 12;
  if (count < 1 || count > MAX_BLOBS) {
    fprintf(stderr, "blobs: the count must be from 1 to %d\n", MAX_BLOBS);
    return 1;
  }
  static float field[HEIGHT * WIDTH];
  static unsigned char pixels[HEIGHT * WIDTH];
  for (int frame = 0; frame < FRAMES; frame++) {
    struct blob blobs[MAX_BLOBS];
    for (int i = 0; i < count; i++)
      blobs[i] = blob_at(i, frame);
    sum_field(field, WIDTH, HEIGHT, blobs, count);
    shade(pixels, field, WIDTH * HEIGHT);
  }
  for (int y = 8; y < HEIGHT; y += 16) {
    for (int x = 4; x < WIDTH; x += 8)
      putchar(" .:-=+*#%@"[pixels[y * WIDTH + x] / 26]);
    putchar('\n');
  }
}
