/* The well-known 565 blend with one multiply, as a plug-in. */
#include "blitbench.h"

/* Green moves to the upper half, so that each channel has five clear bits above it. */
static uint32_t spread(uint32_t pixel) { return (pixel | pixel << 16) & 0x07E0F81F; }

BLITBENCH_EXPORT void blitbench_lerp_rgb565(const blitbench_blit *blit) {
    uint32_t alpha = ((uint32_t)blit->amount + 4) >> 3;
    for (ptrdiff_t y = 0; y < (ptrdiff_t)blit->height; y++) {
        const uint16_t *src = (const uint16_t *)(blit->src + y * blit->src_pitch);
        uint16_t *dst = (uint16_t *)(blit->dst + y * blit->dst_pitch);
        for (uint32_t x = 0; x < blit->width; x++) {
            uint32_t s = spread(src[x]), d = spread(dst[x]);
            uint32_t mixed = (d + ((s - d) * alpha >> 5)) & 0x07E0F81F;
            dst[x] = (uint16_t)(mixed | mixed >> 16);
        }
    }
}
