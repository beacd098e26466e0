// flags: -O3
// Of the two extra targets, one changes nothing here and shares the default's code. The other
// brings wider vectors, and stays.
#if defined __x86_64__
__attribute__((target_clones("default", "popcnt", "avx2")))
#elif __GNUC__ >= 14
__attribute__((target_clones("default", "rng", "sve2")))
#endif
void scale_samples(const short *from, short *to, int count, int gain) {
  for (int i = 0; i < count; i++)
    to[i] = from[i] * gain >> 16;
}
