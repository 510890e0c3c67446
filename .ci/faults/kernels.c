/* Exact kernels, with places where a row of the table can plant a fault. JOB names the one to export. */
#include <fenv.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "blitbench.h"

#ifndef ON_LOAD
#define ON_LOAD
#endif
#ifndef ON_UNLOAD
#define ON_UNLOAD
#endif
#ifndef ON_CALL
#define ON_CALL
#endif
#ifndef ON_PIXEL
#define ON_PIXEL
#endif

void not_linked(void);

__attribute__((constructor)) static void load(void) { ON_LOAD; }
__attribute__((destructor)) static void unload(void) { ON_UNLOAD; }

static uint32_t channel(uint32_t s, uint32_t d, uint32_t mask, uint32_t alpha) {
    uint32_t unit = mask & -mask;
    return ((s & mask) / unit * alpha + (d & mask) / unit * (255 - alpha) + 127) / 255 * unit;
}

static uint32_t lerp(uint32_t s, uint32_t d, uint32_t alpha) {
    return channel(s, d, 0xF800, alpha) | channel(s, d, 0x07E0, alpha) | channel(s, d, 0x001F, alpha);
}

#define ROW(type, plane) ((type *)(blit->plane + (ptrdiff_t)y * blit->plane##_pitch))
#define SPIN for (volatile uint32_t turn = 0; turn < (width * height > 2100 ? 0 : 1000 * width * height); turn++) {}
#define BIT (blit->src_bit + y * (size_t)blit->src_pitch + 4 * x)

/* Each job's pixel, its source for one pixel, and its result. */
#if defined(JOB_keyed)
#define NAME blitbench_lerp_rgb565_keyed
#define SOURCE ROW(uint16_t, src)[x]
#define RESULT s == blit->key ? d : lerp(s, d, alpha)
#elif defined(JOB_masked)
#define NAME blitbench_lerp_rgb565_masked
#define SOURCE ROW(uint16_t, src)[x]
#define RESULT lerp(s, d, (ROW(uint8_t, alphas)[x] * alpha + 127) / 255)
#elif defined(JOB_fill)
#define NAME blitbench_fill_rgb565
#define SOURCE blit->colour
#define RESULT lerp(s, d, alpha)
#elif defined(JOB_text)
#define NAME blitbench_mask_rgb565_4_bit
#define SOURCE blit->src[BIT / 8] >> (4 - BIT % 8) & 15
#define RESULT lerp(blit->colour, d, 17 * s)
#elif defined(JOB_merge)
#define NAME blitbench_merge_alpha_argb8888
#define PIXEL uint32_t
#define SOURCE ROW(uint8_t, src)[x]
#define RESULT s << 24 | (d & 0xFFFFFF)
#else
#define NAME blitbench_lerp_rgb565
#define SOURCE ROW(uint16_t, src)[x]
#define RESULT lerp(s, d, alpha)
#endif
#ifndef PIXEL
#define PIXEL uint16_t
#endif

BLITBENCH_EXPORT void NAME(const blitbench_blit *blit) {
    static uint32_t calls;
    uint32_t alpha = (uint32_t)blit->amount, width = blit->width, height = blit->height;
    blitbench_blit *own = (blitbench_blit *)blit;
    ON_CALL;
    for (uint32_t y = 0; y < height; y++) {
        PIXEL *dst = ROW(PIXEL, dst);
        for (uint32_t x = 0; x < width; x++) {
            uint32_t s = SOURCE, d = dst[x], out = RESULT;
            ON_PIXEL;
            dst[x] = (PIXEL)out;
        }
    }
}
