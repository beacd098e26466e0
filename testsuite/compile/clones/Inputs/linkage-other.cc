#include "linkage.h"

int elsewhere(int a) { return counted(a) + scaled(a) + never_inlined(a); }

void throw_if_three(int a) {
  if (a == 3)
    throw a;
}

#ifdef COMPARE_ADDRESSES
Addresses addresses_elsewhere() { return {counted, never_inlined, scaled<int>}; }
#endif
