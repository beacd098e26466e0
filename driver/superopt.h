/* SUPEROPT_OFF, before a function, keeps every pass of superopt out of it:

     SUPEROPT_OFF int equal(const char *a, const char *b, int length);

   It is empty where the plugin is not loaded. A project may keep its own copy of this file. */
#ifndef SUPEROPT_H
#define SUPEROPT_H

#ifdef __has_attribute
#if __has_attribute(__no_superopt__)
#define SUPEROPT_OFF __attribute__((__no_superopt__))
#endif
#endif

#ifndef SUPEROPT_OFF
#define SUPEROPT_OFF
#endif

#endif
