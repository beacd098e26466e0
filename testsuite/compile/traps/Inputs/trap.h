// A trap is a program that checks itself, and that a careless transformation breaks.
#include <stdio.h>
#include <stdlib.h>

// Compiled with no knowledge of its callers.
#define TESTED __attribute__((noipa))
#ifndef REFERENCE
#define REFERENCE static __attribute__((noipa, optimize("O0")))
#endif

// Defines the function twice: as `name`, and unoptimized as `name_reference`.
#define WITH_REFERENCE(type, name, parameters, ...)                                                \
  TESTED type name parameters __VA_ARGS__ REFERENCE type name##_reference parameters __VA_ARGS__

#define CHECK(condition)                                                                           \
  do {                                                                                             \
    if (!(condition)) {                                                                            \
      fprintf(stderr, "%s:%d: failed: %s\n", __FILE__, __LINE__, #condition);                      \
      abort();                                                                                     \
    }                                                                                              \
  } while (0)
