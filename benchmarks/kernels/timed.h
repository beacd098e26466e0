/* The main function of a kernel. Before including this, define kernel_src, kernel_hand, set_up,
   REPETITIONS, and CALL(k), which calls k in repetition r and gives a number.

   Those numbers are summed in h, unless REPEAT(k) is defined in place of CALL(k). `out` is then
   mixed into the sum, unless CHECKSUM(h) says otherwise. With HAS_ALT, the argument `alt` runs a
   third version, kernel_alt. */
#ifndef REPEAT
#define REPEAT(k) (h += CALL(k))
#endif
#ifndef CHECKSUM
#define CHECKSUM(h) mix(h, out, sizeof out)
#endif

int main(int argc, char **argv) {
  if (argc < 2)
    return 2;
  __typeof__(kernel_src) *volatile k = !strcmp(argv[1], "src") ? kernel_src : kernel_hand;
#ifdef HAS_ALT
  if (!strcmp(argv[1], "alt"))
    k = kernel_alt;
#endif
  long reps = argc > 2 ? atol(argv[2]) : REPETITIONS;
  uint64_t h = 0;
  struct timespec t0, t1;
  set_up();
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &t0);
  for (long r = 0; r < reps; r++)
    REPEAT(k);
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &t1);
  printf("%016llx\n", (unsigned long long)CHECKSUM(h));
  fprintf(stderr, "%.6f\n", t1.tv_sec - t0.tv_sec + (t1.tv_nsec - t0.tv_nsec) * 1e-9);
  return 0;
}
