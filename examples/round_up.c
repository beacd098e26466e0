// A branch becomes two instructions, with constants that the source does not hold.
unsigned round_up(unsigned size) {
  unsigned rest = size % 16;
  return rest ? size + 16 - rest : size;
}
