/* Stands in for Csmith's header. That one takes longer to compile than a small program, and the
   passes would find the same things in its checksum every time. */
#include <float.h>
#include <limits.h>
#include <stdint.h>

#define fabs __builtin_fabs
#define fabsf __builtin_fabsf
#define strcmp __builtin_strcmp
#define printf __builtin_printf

#define STATIC static
#define FUNC_NAME(name) (safe_##name)
#define LOG_INDEX
#define LOG_EXEC
#define UNDEFINED(fallback) (fallback)
#include <safe_math.h>

static uint64_t crc32_context;

__attribute__((noipa)) static void add_to_checksum(uint64_t value) {
  crc32_context = crc32_context * 1099511628211U + (crc32_context >> 40) + value;
}

#define transparent_crc(value, name, verbose) add_to_checksum(value)
#define crc32_gentab()
#define platform_main_begin()
#define platform_main_end(sum, verbose) printf("%llx\n", (unsigned long long)(sum))
