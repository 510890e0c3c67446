/* An exact lerp on rgb565, with three places where a row of the table can plant a fault. */
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "blitbench.h"

#ifndef ON_LOAD
#define ON_LOAD
#endif
#ifndef ON_CALL
#define ON_CALL
#endif
#ifndef ON_PIXEL
#define ON_PIXEL
#endif

void not_linked(void);

__attribute__((constructor)) static void load(void) { ON_LOAD; }

static uint32_t channel(uint32_t s, uint32_t d, uint32_t mask, uint32_t alpha) {
    uint32_t unit = mask & -mask;
    return ((s & mask) / unit * alpha + (d & mask) / unit * (255 - alpha) + 127) / 255 * unit;
}

BLITBENCH_EXPORT void blitbench_lerp_rgb565(const blitbench_blit *blit) {
    uint32_t alpha = (uint32_t)blit->amount, width = blit->width, height = blit->height;
    ON_CALL;
    for (uint32_t y = 0; y < height; y++) {
        uint16_t *src = (uint16_t *)(blit->src + (ptrdiff_t)y * blit->src_pitch);
        uint16_t *dst = (uint16_t *)(blit->dst + (ptrdiff_t)y * blit->dst_pitch);
        for (uint32_t x = 0; x < width; x++) {
            uint32_t s = src[x], d = dst[x];
            uint32_t out = channel(s, d, 0xF800, alpha) | channel(s, d, 0x07E0, alpha) | channel(s, d, 0x001F, alpha);
            ON_PIXEL;
            dst[x] = (uint16_t)out;
        }
    }
}
