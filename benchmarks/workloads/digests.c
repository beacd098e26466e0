/* Hashes long and short messages with each of libmd's functions. */
#include <stdio.h>
#include <sys/types.h>

#include <md2.h>
#include <md4.h>
#include <md5.h>
#include <rmd160.h>
#include <sha1.h>
#include <sha2.h>

static uint8_t message[1 << 20];

/* Each digest becomes the start of the next message. */
#define CHAIN(hash, rounds)                                                                        \
  do {                                                                                             \
    for (int round = 0; round < (rounds); round++) {                                               \
      hash(message, sizeof message, (char *)message);                                              \
      for (size_t length = 1; length < 1000; length++)                                             \
        hash(message, length, (char *)message);                                                    \
    }                                                                                              \
    printf(#hash " %s\n", message);                                                                \
  } while (0)

int main(void) {
  for (size_t i = 0; i < sizeof message; i++)
    message[i] = i * i >> 7;
  CHAIN(MD2Data, 1);
  CHAIN(MD4Data, 25);
  CHAIN(MD5Data, 20);
  CHAIN(RMD160Data, 12);
  CHAIN(SHA1Data, 20);
  CHAIN(SHA256Data, 10);
  CHAIN(SHA512Data, 12);
}
