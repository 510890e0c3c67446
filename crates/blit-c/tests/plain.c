/* The panel example's calls as the plain, inexact loops that a competent author would write for RGB565BE alone:
 * one multiply for all three channels, at 32 levels, with no checks. */
#include <blit.h>

#define SPREAD_MASK 0x07E0F81Fu
#define ROW(surface, y) ((uint8_t *)(surface)->pixels + (y) * (surface)->pitch)

static inline uint32_t spread(uint32_t pixel) { return (pixel | pixel << 16) & SPREAD_MASK; }
static inline uint16_t swapped(uint32_t pixel) { return __builtin_bswap16((uint16_t)pixel); }
static inline uint16_t stored(uint32_t wide) { return swapped((wide &= SPREAD_MASK) | wide >> 16); }

static inline uint16_t mixed(uint32_t wide_colour, uint16_t old, uint32_t level) {
    uint32_t wide = spread(swapped(old));
    return stored(wide + ((wide_colour - wide) * level >> 5));
}

/* The example draws nothing that hangs over an edge. */
blit_status blit_sub(blit_surface *surface, int32_t x, int32_t y, uint32_t width, uint32_t height) {
    *surface = (blit_surface){ROW(surface, y) + 2 * x, surface->pitch, width, height, surface->format};
    return BLIT_OK;
}

static blit_status fill(const blit_surface *dst, uint32_t colour, uint8_t alpha) {
    uint32_t level = (alpha + 4u) >> 3, share = spread(colour) * level, pair = swapped(colour) * 0x10001u;
    for (uint32_t y = 0; y < dst->height; y++) {
        uint16_t *pixel = (uint16_t *)ROW(dst, y), *end = pixel + dst->width;
        if (alpha == 255) for (; pixel + 1 < end; pixel += 2) __builtin_memcpy(pixel, &pair, 4);
        for (; pixel < end; pixel++) *pixel = stored((spread(swapped(*pixel)) * (32 - level) + share) >> 5);
    }
    return BLIT_OK;
}

blit_status blit_dim(const blit_surface *dst, uint8_t amount) {
    for (uint32_t y = 0; y < dst->height; y++) {
        uint16_t *pixel = (uint16_t *)ROW(dst, y), *end = pixel + dst->width;
        for (; pixel < end; pixel++) *pixel = stored(spread(swapped(*pixel)) * (amount >> 3) >> 5);
    }
    return BLIT_OK;
}

static blit_status image(const blit_surface *dst, const blit_surface *src, const blit_surface *alphas) {
    for (uint32_t y = 0, width = dst->width; y < dst->height; y++) {
        uint16_t *pixels = (uint16_t *)ROW(dst, y), *colours = (uint16_t *)ROW(src, y);
        const uint8_t *alpha = ROW(alphas, y);
        for (uint32_t x = 0; x < width; x++) {
            if (alpha[x] == 255) pixels[x] = swapped(colours[x]);
            else if (alpha[x]) pixels[x] = mixed(spread(colours[x]), pixels[x], (alpha[x] + 4u) >> 3);
        }
    }
    return BLIT_OK;
}

static blit_status glyph(const blit_surface *dst, const blit_coverage *src, int32_t left, int32_t top, uint32_t colour) {
    uint32_t wide_colour = spread(colour), nibble = 0, width = src->width;
    for (uint32_t y = 0; y < src->height; y++) {
        uint16_t *pixels = (uint16_t *)ROW(dst, top + y) + left;
        for (uint32_t x = 0; x < width; x++, nibble++) {
            uint32_t coverage = src->bytes[nibble / 2] >> (nibble % 2 ? 0 : 4) & 15;
            if (coverage == 15) pixels[x] = swapped(colour);
            else if (coverage) pixels[x] = mixed(wide_colour, pixels[x], 2 * coverage + 1);
        }
    }
    return BLIT_OK;
}

blit_colour blit_hex(uint32_t rrggbb) { return (blit_colour){(uint8_t)(rrggbb >> 16), (uint8_t)(rrggbb >> 8), (uint8_t)rrggbb}; }
blit_paint blit_default_paint(void) { return (blit_paint){.opacity = 255}; }

blit_status blit_draw(const blit_surface *dst, const blit_surface *src, int32_t x, int32_t y, const blit_paint *paint) {
    uint32_t colour = (paint->colour.red & 0xF8u) << 8 | (paint->colour.green & 0xFCu) << 3 | paint->colour.blue >> 3;
    if (!src) return glyph(dst, paint->coverage, x, y, colour);
    blit_surface landing = *dst;
    blit_sub(&landing, x, y, src->width, src->height);
    return paint->alphas ? image(&landing, src, paint->alphas) : fill(&landing, colour, paint->opacity);
}
