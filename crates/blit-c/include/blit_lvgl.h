/* Plugs these kernels into LVGL 9's software renderer, for RGB565 and RGB565_SWAPPED displays.
 *
 * In lv_conf.h:
 *     #define LV_USE_DRAW_SW_ASM LV_DRAW_SW_ASM_CUSTOM
 *     #define LV_DRAW_SW_ASM_CUSTOM_INCLUDE "blit_lvgl.h"
 *
 * LVGL's folder must be on the include path. Whatever is not hooked here, or is refused, goes back to LVGL.
 */
#ifndef BLIT_LVGL_H
#define BLIT_LVGL_H

#include "blit.h"
#include "src/draw/sw/blend/lv_draw_sw_blend_private.h"

/* Without vectors, LVGL's own solid fill is as fast, and a small blend cannot repay the checking of its arguments. */
#if defined(__SSE2__) || defined(_M_X64) || defined(__aarch64__) || defined(_M_ARM64)
#define LV_DRAW_SW_COLOR_BLEND_TO_RGB565(dsc) lv_blit_fill(dsc, BLIT_FORMAT_RGB565, 255)
#define LV_DRAW_SW_COLOR_BLEND_TO_RGB565_SWAPPED(dsc) lv_blit_fill(dsc, BLIT_FORMAT_RGB565BE, 255)
#define LV_BLIT_FEWEST_PIXELS 8
#define LV_BLIT_FEWEST_MASKED 8
#define LV_BLIT_FEWEST_COLUMNS 4
#else
#define LV_BLIT_FEWEST_PIXELS 64
#define LV_BLIT_FEWEST_MASKED 136
#define LV_BLIT_FEWEST_COLUMNS 8
#endif

#define LV_DRAW_SW_COLOR_BLEND_TO_RGB565_WITH_OPA(dsc) lv_blit_fill(dsc, BLIT_FORMAT_RGB565, (dsc)->opa)
#define LV_DRAW_SW_COLOR_BLEND_TO_RGB565_WITH_MASK(dsc) lv_blit_mask(dsc, BLIT_FORMAT_RGB565, 255)
#define LV_DRAW_SW_COLOR_BLEND_TO_RGB565_MIX_MASK_OPA(dsc) lv_blit_mask(dsc, BLIT_FORMAT_RGB565, (dsc)->opa)
#define LV_DRAW_SW_RGB565_BLEND_NORMAL_TO_RGB565_WITH_OPA(dsc) lv_blit_lerp(dsc, BLIT_FORMAT_RGB565)
#define LV_DRAW_SW_ARGB8888_BLEND_NORMAL_TO_RGB565(dsc) lv_blit_over(dsc, BLIT_FORMAT_RGB565, 255)
#define LV_DRAW_SW_ARGB8888_BLEND_NORMAL_TO_RGB565_WITH_OPA(dsc) lv_blit_over(dsc, BLIT_FORMAT_RGB565, (dsc)->opa)

#define LV_DRAW_SW_COLOR_BLEND_TO_RGB565_SWAPPED_WITH_OPA(dsc) lv_blit_fill(dsc, BLIT_FORMAT_RGB565BE, (dsc)->opa)
#define LV_DRAW_SW_COLOR_BLEND_TO_RGB565_SWAPPED_WITH_MASK(dsc) lv_blit_mask(dsc, BLIT_FORMAT_RGB565BE, 255)
#define LV_DRAW_SW_COLOR_BLEND_TO_RGB565_SWAPPED_MIX_MASK_OPA(dsc) lv_blit_mask(dsc, BLIT_FORMAT_RGB565BE, (dsc)->opa)
#define LV_DRAW_SW_RGB565_SWAPPED_BLEND_NORMAL_TO_RGB565_SWAPPED_WITH_OPA(dsc) lv_blit_lerp(dsc, BLIT_FORMAT_RGB565BE)
#define LV_DRAW_SW_ARGB8888_BLEND_NORMAL_TO_RGB565_SWAPPED(dsc) lv_blit_over(dsc, BLIT_FORMAT_RGB565BE, 255)
#define LV_DRAW_SW_ARGB8888_BLEND_NORMAL_TO_RGB565_SWAPPED_WITH_OPA(dsc) lv_blit_over(dsc, BLIT_FORMAT_RGB565BE, (dsc)->opa)

/* Both kinds of descriptor have these fields. */
#define LV_BLIT_IS_SMALL(dsc, fewest) ((dsc)->dest_w * (dsc)->dest_h < (fewest) || (dsc)->dest_w < LV_BLIT_FEWEST_COLUMNS)
#define LV_BLIT_SURFACE(dsc, pixels, pitch, format) \
    {(void *)(dsc)->pixels, (size_t)(dsc)->pitch, (uint32_t)(dsc)->dest_w, (uint32_t)(dsc)->dest_h, format}

static inline lv_result_t lv_blit_result(blit_status status) {
    return status == BLIT_OK ? LV_RESULT_OK : LV_RESULT_INVALID;
}

/* It cuts the low bits as LVGL does, so that what each of them draws has the same colour. */
static inline uint32_t lv_blit_colour(lv_color_t colour) {
    return (uint32_t)((colour.red & 0xF8) << 8 | (colour.green & 0xFC) << 3 | colour.blue >> 3);
}

static inline lv_result_t lv_blit_fill(const lv_draw_sw_blend_fill_dsc_t *dsc, blit_format format, lv_opa_t alpha) {
    if (LV_BLIT_IS_SMALL(dsc, LV_BLIT_FEWEST_PIXELS)) return LV_RESULT_INVALID;
    blit_surface dst = LV_BLIT_SURFACE(dsc, dest_buf, dest_stride, format);
    return lv_blit_result(blit_fill(&dst, lv_blit_colour(dsc->color), alpha));
}

static inline lv_result_t lv_blit_mask(const lv_draw_sw_blend_fill_dsc_t *dsc, blit_format format, lv_opa_t opacity) {
    if (LV_BLIT_IS_SMALL(dsc, LV_BLIT_FEWEST_MASKED)) return LV_RESULT_INVALID;
    blit_surface dst = LV_BLIT_SURFACE(dsc, dest_buf, dest_stride, format);
    blit_surface coverage = LV_BLIT_SURFACE(dsc, mask_buf, mask_stride, BLIT_FORMAT_A8);
    return lv_blit_result(blit_mask(&dst, &coverage, lv_blit_colour(dsc->color), opacity));
}

static inline lv_result_t lv_blit_lerp(const lv_draw_sw_blend_image_dsc_t *dsc, blit_format format) {
    if (LV_BLIT_IS_SMALL(dsc, LV_BLIT_FEWEST_PIXELS)) return LV_RESULT_INVALID;
    blit_surface dst = LV_BLIT_SURFACE(dsc, dest_buf, dest_stride, format);
    blit_surface src = LV_BLIT_SURFACE(dsc, src_buf, src_stride, format);
    return lv_blit_result(blit_lerp(&dst, &src, dsc->opa));
}

static inline lv_result_t lv_blit_over(const lv_draw_sw_blend_image_dsc_t *dsc, blit_format format, lv_opa_t opacity) {
    if (LV_BLIT_IS_SMALL(dsc, LV_BLIT_FEWEST_PIXELS)) return LV_RESULT_INVALID;
    blit_surface dst = LV_BLIT_SURFACE(dsc, dest_buf, dest_stride, format);
    blit_surface src = LV_BLIT_SURFACE(dsc, src_buf, src_stride, BLIT_FORMAT_ARGB8888);
    return lv_blit_result(blit_over(&dst, &src, opacity));
}

#endif
