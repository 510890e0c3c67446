/* Your kernel as a Blitbench plug-in.
 *
 * Build a shared library that exports one or more functions named blitbench_KERNEL_FORMAT[_VARIANT], with _ for -.
 * libmine.so is then the backend `mine` of `blitbench check|accuracy|run --plugin libmine.so`.
 */
#ifndef BLITBENCH_H
#define BLITBENCH_H

#include <stddef.h>
#include <stdint.h>

/* One rectangle to blend. It is never empty, and its rows are aligned for their pixels. */
typedef struct {
    uint8_t *dst;                   /* The top row. It is blended in place. */
    const uint8_t *src;             /* Null for a kernel with one frame in. For rotate and zoom, the source as it lies. */
    ptrdiff_t dst_pitch, src_pitch; /* The bytes to the next row down. Negative for a bottom-up frame. */
    uint32_t width, height;         /* Of the destination. */
    float amount;                   /* In the kernel's own units: 0 to 255 for lerp. */
    uint32_t key, colour;           /* Pixel values of the source's and the destination's format. */
    const uint8_t *alphas;          /* For a `masked` job, the source's plane of alpha. */
    ptrdiff_t alphas_pitch;
    size_t src_bit;                 /* For packed coverage, the first pixel's bit. src_pitch is then in bits too. */
} blitbench_blit;                   /* Fields may be added at the end. */

/* A whole amount from 0 to 255. A cast would cost a call on a core with no FPU, which your own program never makes. */
static inline uint8_t blitbench_level(const blitbench_blit *blit) {
    union { float value; uint32_t bits; } amount = {blit->amount};
    return amount.bits ? (uint8_t)((amount.bits | 0x800000) << 8 >> (158 - (amount.bits >> 23))) : 0;
}

/* Put this before each function, so that C++ and Windows export it by its plain name. */
#ifdef __cplusplus
#define BLITBENCH_LINKAGE extern "C"
#else
#define BLITBENCH_LINKAGE
#endif
#ifdef _WIN32
#define BLITBENCH_EXPORT BLITBENCH_LINKAGE __declspec(dllexport)
#else
#define BLITBENCH_EXPORT BLITBENCH_LINKAGE __attribute__((visibility("default")))
#endif

/* A plug-in that wraps another project may also export `const char *blitbench_peer_version(void)`.
 * Results then list it among the peers, with that text as its version. */

#endif
