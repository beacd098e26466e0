/* Scales a picture with stb, writes it as JPEG and as PNG, and reads both back. */
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_RESIZE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include "stb_image.h"
#include "stb_image_resize.h"
#include "stb_image_write.h"

enum { SMALL = 700, SIDE = 1024, CHANNELS = 3 };

static unsigned char drawn[SMALL][SMALL][CHANNELS], scaled[SIDE * SIDE * CHANNELS];
static unsigned char file[2 * sizeof scaled];
static int file_size;

static void append(void *unused, void *data, int size) {
  memcpy(file + file_size, data, size);
  file_size += size;
}

static void read_back(int times) {
  unsigned long long sum = 0;
  while (times--) {
    int width, height, channels;
    unsigned char *pixels = stbi_load_from_memory(file, file_size, &width, &height, &channels, 4);
    if (!pixels)
      exit(1);
    for (int i = 0; i < width * height * 4; i += 13)
      sum = sum * 31 + pixels[i];
    stbi_image_free(pixels);
  }
  printf("%d %llx\n", file_size, sum);
  file_size = 0;
}

int main(void) {
  unsigned noise = 1;
  for (int y = 0; y < SMALL; y++)
    for (int x = 0; x < SMALL; x++)
      for (int c = 0; c < CHANNELS; c++) {
        noise = noise * 1664525 + 1013904223;
        drawn[y][x][c] = (x * x + y * y * c) / 900 + (x / 50 + y / 70) % 2 * 60 + (noise >> 30);
      }
  for (int quality = 50; quality <= 95; quality += 15) {
    stbir_resize_uint8(&drawn[0][0][0], SMALL, SMALL, 0, scaled, SIDE, SIDE, 0, CHANNELS);
    stbi_write_jpg_to_func(append, NULL, SIDE, SIDE, CHANNELS, scaled, quality);
    read_back(3);
  }
  stbi_write_png_to_func(append, NULL, SIDE, SIDE, CHANNELS, scaled, 0);
  read_back(3);
}
