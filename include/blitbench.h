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
    const uint32_t *palette;        /* For an index8 source, 256 colours as 0xAARRGGBB. */
    uint32_t x, y;                  /* Where the rectangle lies in its frame, for stipple and dither. */
    uint8_t modulate[3];            /* Red, green and blue, for a `modulated` job. */
    uint8_t recolour[3], strength;  /* For a `recoloured` job. */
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

/* A plug-in with many jobs, or with set-up, exports blitbench_routes in place of a function for each job. */

/* Its strings last as long as the process. */
typedef struct {
    const char *kernel, *format;
    const char *source;        /* The format of blit->src, or "" for a kernel with one frame in. */
    const char *variant;       /* The id's last segment, or "". */
    uint32_t degrees, zoom;    /* 0 and 1, unless it rotates or zooms. */
    uint32_t coverage_bits;    /* 1, 2 or 4 for packed coverage, and else 0. */
    uint32_t has_amount;
} blitbench_job;

/* One way to do a job. Every route is checked, and the fastest counts. */
typedef struct {
    const char *name;
    uint32_t is_plain; /* Whether it is the call that a program would plainly make, on the pixels as they are. */
    /* It is not timed. It returns the state of one rectangle, which is then drawn many times with the same arguments. */
    void *(*set_up)(const blitbench_job *job, const blitbench_blit *blit);
    void (*draw)(const blitbench_blit *blit, void *state);
    void (*clean_up)(void *state);
} blitbench_route;

#define BLITBENCH_MOST_ROUTES 8

/* const char *blitbench_routes(const blitbench_job *job, blitbench_route routes[BLITBENCH_MOST_ROUTES]);
 *
 * It fills the first of the routes, which start as zeros, and returns null. For a job that it lacks, it returns the reason
 * as static text. It may be called from several threads at once, as may the routes. A peer with routes gets only top-down
 * frames with aligned rows and valid premultiplied pixels. */

#endif
