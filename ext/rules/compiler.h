/* Hints for GCC and Clang. To any other C11 compiler they are empty. */
#ifndef TTT_COMPILER_H
#define TTT_COMPILER_H

#ifdef __GNUC__
/* Checks the arguments from position `first` against the format at position `text`. */
#define PRINTF_LIKE(text, first) __attribute__((format(printf, text, first)))
/* Stands before a loop of at most nine turns. */
#define UNROLLED _Pragma("GCC unroll 9")
#else
#define PRINTF_LIKE(text, first)
#define UNROLLED
#endif

#endif
