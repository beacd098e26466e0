/* The main function of a kernel. Before including this, define kernel_src, kernel_hand, set_up,
   REPETITIONS, and CALL(k), which calls k and gives a number. `out` is checksummed. */
int main(int argc, char **argv) {
  if (argc < 2)
    return 2;
  __typeof__(kernel_src) *volatile k = !strcmp(argv[1], "src") ? kernel_src : kernel_hand;
  long reps = argc > 2 ? atol(argv[2]) : REPETITIONS;
  uint64_t h = 0;
  struct timespec t0, t1;
  set_up();
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &t0);
  for (long r = 0; r < reps; r++)
    h += CALL(k);
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &t1);
  printf("%016llx\n", (unsigned long long)mix(h, out, sizeof out));
  fprintf(stderr, "%.6f\n", t1.tv_sec - t0.tv_sec + (t1.tv_nsec - t0.tv_nsec) * 1e-9);
  return 0;
}
