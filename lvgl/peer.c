/* LVGL's own blender as a Blitbench plug-in. The firmware links it too, once more with the hook. */
#include "blitbench.h"
#include "lvgl.h"
/* The Helium header needs the types that this one declares. */
#include "src/draw/sw/blend/lv_draw_sw_blend_to_rgb565.h"
#include "src/draw/sw/blend/lv_draw_sw_blend_private.h"
#include "src/draw/sw/blend/lv_draw_sw_blend_to_rgb565_swapped.h"

#ifndef NAME
#define NAME(job) blitbench_##job
#endif
#define TEXT(number) #number
#define VERSION(major, minor, patch) TEXT(major) "." TEXT(minor) "." TEXT(patch)

static inline void paint_rows(const blitbench_blit *blit, bool is_swapped, uint32_t colour, lv_opa_t opacity) {
    lv_draw_sw_blend_fill_dsc_t dsc;
    dsc.dest_buf = blit->dst;
    dsc.dest_w = (int32_t)blit->width;
    dsc.dest_h = (int32_t)blit->height;
    dsc.dest_stride = (int32_t)blit->dst_pitch;
    dsc.mask_buf = blit->src;
    dsc.mask_stride = (int32_t)blit->src_pitch;
    dsc.color.red = (uint8_t)(colour >> 8);
    dsc.color.green = (uint8_t)(colour >> 3);
    dsc.color.blue = (uint8_t)(colour << 3);
    dsc.opa = opacity;
    if (is_swapped) lv_draw_sw_blend_color_to_rgb565_swapped(&dsc);
    else lv_draw_sw_blend_color_to_rgb565(&dsc);
}

static inline void draw_rows(const blitbench_blit *blit, bool is_swapped, lv_color_format_t source, lv_opa_t opacity, lv_blend_mode_t mode) {
    lv_draw_sw_blend_image_dsc_t dsc;
    dsc.dest_buf = blit->dst;
    dsc.dest_w = (int32_t)blit->width;
    dsc.dest_h = (int32_t)blit->height;
    dsc.dest_stride = (int32_t)blit->dst_pitch;
    dsc.mask_buf = blit->alphas;
    dsc.mask_stride = (int32_t)blit->alphas_pitch;
    dsc.src_buf = blit->src;
    dsc.src_stride = (int32_t)blit->src_pitch;
    dsc.src_color_format = source;
    dsc.opa = opacity;
    dsc.blend_mode = mode;
    if (is_swapped) lv_draw_sw_blend_image_to_rgb565_swapped(&dsc);
    else lv_draw_sw_blend_image_to_rgb565(&dsc);
}

/* LVGL's strides are unsigned 32-bit numbers, so on a 64-bit CPU a bottom-up frame goes one row at a time. */
static inline bool needs_single_rows(const blitbench_blit *blit) {
    return sizeof(void *) > 4 && (blit->dst_pitch | blit->src_pitch) < 0;
}

static inline blitbench_blit row_of(const blitbench_blit *blit, uint32_t y) {
    blitbench_blit row = *blit;
    row.dst += (ptrdiff_t)y * blit->dst_pitch;
    if (row.src) row.src += (ptrdiff_t)y * blit->src_pitch;
    if (row.alphas) row.alphas += (ptrdiff_t)y * blit->alphas_pitch;
    row.height = 1;
    return row;
}

static inline void paint(const blitbench_blit *blit, bool is_swapped, uint32_t colour, lv_opa_t opacity) {
    if (!needs_single_rows(blit)) return paint_rows(blit, is_swapped, colour, opacity);
    for (uint32_t y = 0; y < blit->height; y++) {
        blitbench_blit row = row_of(blit, y);
        paint_rows(&row, is_swapped, colour, opacity);
    }
}

static inline void blend(const blitbench_blit *blit, bool is_swapped, lv_color_format_t source, lv_opa_t opacity, lv_blend_mode_t mode) {
#if LV_USE_DRAW_SW_ASM == LV_DRAW_SW_ASM_HELIUM
    /* LVGL never calls its blender with no opacity, and its Helium code would take that for a half. */
    if (opacity == 0) return;
#endif
    if (!needs_single_rows(blit)) return draw_rows(blit, is_swapped, source, opacity, mode);
    for (uint32_t y = 0; y < blit->height; y++) {
        blitbench_blit row = row_of(blit, y);
        draw_rows(&row, is_swapped, source, opacity, mode);
    }
}

static inline void draw(const blitbench_blit *blit, bool is_swapped, lv_color_format_t source, lv_opa_t opacity) {
    blend(blit, is_swapped, source, opacity, LV_BLEND_MODE_NORMAL);
}

BLITBENCH_EXPORT const char *NAME(peer_version)(void) {
    return VERSION(LVGL_VERSION_MAJOR, LVGL_VERSION_MINOR, LVGL_VERSION_PATCH);
}

BLITBENCH_EXPORT void NAME(lerp_rgb565)(const blitbench_blit *b) { draw(b, false, LV_COLOR_FORMAT_RGB565, blitbench_level(b)); }
BLITBENCH_EXPORT void NAME(lerp_rgb565_masked)(const blitbench_blit *b) { draw(b, false, LV_COLOR_FORMAT_RGB565, blitbench_level(b)); }
BLITBENCH_EXPORT void NAME(copy_rgb565)(const blitbench_blit *b) { draw(b, false, LV_COLOR_FORMAT_RGB565, 255); }
BLITBENCH_EXPORT void NAME(over_rgb565)(const blitbench_blit *b) { draw(b, false, LV_COLOR_FORMAT_ARGB8888, blitbench_level(b)); }
BLITBENCH_EXPORT void NAME(fill_rgb565)(const blitbench_blit *b) { paint(b, false, b->colour, blitbench_level(b)); }
BLITBENCH_EXPORT void NAME(mask_rgb565)(const blitbench_blit *b) { paint(b, false, b->colour, 255); }
BLITBENCH_EXPORT void NAME(mask_rgb565_opacity)(const blitbench_blit *b) { paint(b, false, b->colour, blitbench_level(b)); }
BLITBENCH_EXPORT void NAME(lerp_rgb565be)(const blitbench_blit *b) { draw(b, true, LV_COLOR_FORMAT_RGB565_SWAPPED, blitbench_level(b)); }
BLITBENCH_EXPORT void NAME(over_rgb565be)(const blitbench_blit *b) { draw(b, true, LV_COLOR_FORMAT_ARGB8888, blitbench_level(b)); }
BLITBENCH_EXPORT void NAME(fill_rgb565be)(const blitbench_blit *b) { paint(b, true, b->colour, blitbench_level(b)); }
BLITBENCH_EXPORT void NAME(mask_rgb565be)(const blitbench_blit *b) { paint(b, true, b->colour, 255); }
BLITBENCH_EXPORT void NAME(lerp_rgb565be_masked_from_rgb565)(const blitbench_blit *b) { draw(b, true, LV_COLOR_FORMAT_RGB565, blitbench_level(b)); }
BLITBENCH_EXPORT void NAME(lerp_rgb565be_masked)(const blitbench_blit *b) { draw(b, true, LV_COLOR_FORMAT_RGB565_SWAPPED, blitbench_level(b)); }
BLITBENCH_EXPORT void NAME(copy_rgb565be)(const blitbench_blit *b) { draw(b, true, LV_COLOR_FORMAT_RGB565_SWAPPED, 255); }
BLITBENCH_EXPORT void NAME(mask_rgb565be_opacity)(const blitbench_blit *b) { paint(b, true, b->colour, blitbench_level(b)); }
/* A fade is translucent black. */
BLITBENCH_EXPORT void NAME(dim_rgb565)(const blitbench_blit *b) { paint(b, false, 0, (lv_opa_t)(255 - blitbench_level(b))); }

/* LVGL's angles go the other way. It divides its strides as unsigned numbers, which wrap, so bottom-up frames work. */
#define ROTATION(job, rotation, src_width, src_height) \
    BLITBENCH_EXPORT void NAME(job)(const blitbench_blit *b) { \
        lv_draw_sw_rotate(b->src, b->dst, (int32_t)b->src_width, (int32_t)b->src_height, (int32_t)b->src_pitch, (int32_t)b->dst_pitch, \
                       LV_DISPLAY_ROTATION_##rotation, LV_COLOR_FORMAT_RGB565); \
    }
ROTATION(rotate_rgb565, 270, height, width)
ROTATION(rotate_rgb565_by_180, 180, width, height)
ROTATION(rotate_rgb565_by_270, 90, height, width)

/* LVGL adds and subtracts before it weights by alpha, so from a soft sprite those two are other jobs than the suite's. */
#define MODE(job, source, opacity, mode) \
    BLITBENCH_EXPORT void NAME(job)(const blitbench_blit *b) { blend(b, false, LV_COLOR_FORMAT_##source, opacity, LV_BLEND_MODE_##mode); }
MODE(add_rgb565, RGB565, 255, ADDITIVE)
MODE(subtract_rgb565, RGB565, 255, SUBTRACTIVE)
MODE(multiply_rgb565, RGB565, 255, MULTIPLY)
MODE(difference_rgb565, RGB565, 255, DIFFERENCE)
MODE(multiply_rgb565_from_argb8888, ARGB8888, blitbench_level(b), MULTIPLY)
MODE(difference_rgb565_from_argb8888, ARGB8888, blitbench_level(b), DIFFERENCE)

/* LVGL skips a pixel whose alpha is 0 whatever its colour, so it would fail the check that a plug-in gets. */
#ifdef FOR_FIRMWARE
BLITBENCH_EXPORT void NAME(over_premul_rgb565)(const blitbench_blit *b) { draw(b, false, LV_COLOR_FORMAT_ARGB8888_PREMULTIPLIED, 255); }
#endif
