// Targets that mean the same to a test on either architecture.
//   IDLE     changes no ordinary code
//   USEFUL   changes the code of use_feature()
//   WIDER    has the features of USEFUL and more, which change no integer code
#ifdef __aarch64__
#define IDLE "rng"
#define USEFUL "lse"
#define WIDER "lse+crc"
#define VERSION(name) __attribute__((target_version(name)))
#define use_feature(word) __atomic_add_fetch(word, 1, __ATOMIC_RELAXED)
#else
#define IDLE "sse3"
#define USEFUL "popcnt"
#define WIDER "avx"
#define VERSION(name) __attribute__((target(name)))
#define use_feature(word) (unsigned)__builtin_popcount(*(word))
#endif

#define CLONES(...) __attribute__((target_clones("default", __VA_ARGS__)))
