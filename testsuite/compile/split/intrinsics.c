// State that is computed from vectors, as in a scan that folds the case of letters.
// REQUIRES: x86_64
// RUN: %gcc -O2 -fplugin-arg-superopt-only=split -c %s -o %t.o
#include <emmintrin.h>

int places_of_e(const __m128i *text, int n) {
  int places = 0;
  for (int i = 0; i < n; i++) {
    __m128i lower = _mm_or_si128(text[i], _mm_set1_epi8(0x20));
    places |= _mm_movemask_epi8(_mm_cmpeq_epi8(lower, _mm_set1_epi8('e')));
  }
  return places;
}
