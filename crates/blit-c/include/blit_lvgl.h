/* Plugs these kernels into the software renderer of LVGL 9.1 and later. In lv_conf.h:
 *
 *     #define LV_USE_DRAW_SW_ASM LV_DRAW_SW_ASM_CUSTOM
 *     #define LV_DRAW_SW_ASM_CUSTOM_INCLUDE "blit_lvgl.h"
 *
 * If you use LVGL's NEON or Helium code, keep that setting, and add the line that goes with it:
 *
 *     #define LV_DRAW_SW_NEON_CUSTOM_INCLUDE "blit_lvgl.h"
 *     #define LV_DRAW_SW_HELIUM_CUSTOM_INCLUDE "blit_lvgl.h"
 *
 * Whatever is not hooked here, is too small to gain, or is refused, goes to LVGL's own code.
 * LVGL may include this before its own types exist, so only macros name them.
 */
#if !defined(BLIT_LVGL_H) && !defined(__ASSEMBLER__)
#define BLIT_LVGL_H

#include "blit.h"

/* What pays depends on LVGL's version. The include path may have LVGL's folder, its parent or its src.
 * After 9.5 the header has moved, and the one left in its old place does not compile. */
#if !defined(LV_BLIT_LVGL_MINOR) && !defined(LVGL_VERSION_MINOR) && defined(__has_include)
#if __has_include("include/lvgl/lv_version.h")
#include "include/lvgl/lv_version.h"
#elif __has_include("lvgl/include/lvgl/lv_version.h")
#include "lvgl/include/lvgl/lv_version.h"
#elif __has_include("../include/lvgl/lv_version.h")
#include "../include/lvgl/lv_version.h"
#elif __has_include("lv_version.h")
#include "lv_version.h"
#elif __has_include("lvgl/lv_version.h")
#include "lvgl/lv_version.h"
#elif __has_include("../lv_version.h")
#include "../lv_version.h"
#elif __has_include("lvgl.h") || __has_include("lvgl/lvgl.h")
/* That header came with 9.2. */
#define LV_BLIT_LVGL_MINOR 1
#endif
#endif
#if !defined(LV_BLIT_LVGL_MINOR) && defined(LVGL_VERSION_MINOR)
#define LV_BLIT_LVGL_MINOR (100 * (LVGL_VERSION_MAJOR - 9) + LVGL_VERSION_MINOR)
#elif !defined(LV_BLIT_LVGL_MINOR)
#error "blit_lvgl.h cannot find LVGL's version. Put LVGL's folder on the include path, or define LV_BLIT_LVGL_MINOR, as 3 for LVGL 9.3."
#endif
/* 9.6 has a faster blender. */
#if LV_BLIT_LVGL_MINOR < 6
#define LV_BLIT_BY_VERSION(before, since) before
#else
#define LV_BLIT_BY_VERSION(before, since) since
#endif

/* The fewest columns and pixels from which each kind of blend is faster here, as the suite's traces show. */
#define LV_BLIT_FROM(dsc, columns, pixels) ((dsc)->dest_w >= (columns) && (dsc)->dest_w * (dsc)->dest_h >= (pixels))
#if defined(__SSE2__) || defined(_M_X64) || defined(__aarch64__) || defined(_M_ARM64)
#define LV_BLIT_HAS_VECTORS 1
#define LV_BLIT_PAYS_SOLID(dsc) LV_BLIT_FROM(dsc, 32, 256)
#define LV_BLIT_PAYS_EVEN(dsc) LV_BLIT_FROM(dsc, 4, 8)
#define LV_BLIT_PAYS_MASK(dsc) LV_BLIT_FROM(dsc, 8, 16)
#define LV_BLIT_PAYS_PLANES(dsc) LV_BLIT_FROM(dsc, 8, 64)
#define LV_BLIT_PAYS_ARGB(dsc) LV_BLIT_FROM(dsc, 8, 16)
#define LV_BLIT_PAYS_RARE(dsc) LV_BLIT_FROM(dsc, 32, 512)
#elif defined(BLIT_SLOW_MULTIPLY) || defined(__riscv) && !defined(__riscv_mul)
/* Here the multiplies are the whole cost, and an exact blend needs more of them than LVGL's. */
#define LV_BLIT_HAS_VECTORS 0
#define LV_BLIT_PAYS_SOLID(dsc) LV_BLIT_FROM(dsc, 48, 384)
#define LV_BLIT_PAYS_EVEN(dsc) 0
#define LV_BLIT_PAYS_MASK(dsc) 0
#define LV_BLIT_PAYS_PLANES(dsc) 0
#define LV_BLIT_PAYS_ARGB(dsc) 0
#define LV_BLIT_PAYS_RARE(dsc) 0
#elif defined(__riscv) || defined(__ARM_ARCH_ISA_THUMB) && __ARM_ARCH_ISA_THUMB == 1
/* On RISC-V and on a Cortex-M0 or M23, rounding an ARGB pixel exactly costs what LVGL 9.6 spends on all of it. */
#define LV_BLIT_HAS_VECTORS 0
#define LV_BLIT_PAYS_SOLID(dsc) LV_BLIT_FROM(dsc, 48, 384)
#define LV_BLIT_PAYS_EVEN(dsc) LV_BLIT_FROM(dsc, 32, 128)
#define LV_BLIT_PAYS_MASK(dsc) LV_BLIT_BY_VERSION(LV_BLIT_FROM(dsc, 6, 64), 0)
#define LV_BLIT_PAYS_PLANES(dsc) LV_BLIT_BY_VERSION(LV_BLIT_FROM(dsc, 16, 64), LV_BLIT_FROM(dsc, 64, 256))
#if defined(__riscv)
#define LV_BLIT_PAYS_ARGB(dsc) LV_BLIT_BY_VERSION(LV_BLIT_FROM(dsc, 32, 256), 0)
#else
#define LV_BLIT_PAYS_ARGB(dsc) 0
#endif
#define LV_BLIT_PAYS_RARE(dsc) 0
#else
#define LV_BLIT_HAS_VECTORS 0
#define LV_BLIT_PAYS_SOLID(dsc) LV_BLIT_FROM(dsc, 48, 384)
#define LV_BLIT_PAYS_EVEN(dsc) LV_BLIT_FROM(dsc, 16, LV_BLIT_BY_VERSION(64, 256))
#define LV_BLIT_PAYS_MASK(dsc) LV_BLIT_BY_VERSION(LV_BLIT_FROM(dsc, 6, 48), 0)
#define LV_BLIT_PAYS_PLANES(dsc) LV_BLIT_FROM(dsc, 16, 96)
#define LV_BLIT_PAYS_ARGB(dsc) LV_BLIT_FROM(dsc, 16, 96)
#define LV_BLIT_PAYS_RARE(dsc) 0
#endif

#ifndef LV_BLIT_DREW
#define LV_BLIT_DREW(call) ((call) == BLIT_OK)
#endif
#define LV_BLIT_TRY(pays, call) ((pays) && LV_BLIT_DREW(call) ? LV_RESULT_OK : LV_RESULT_INVALID)

#define LV_BLIT_SURFACE(dsc, pixels, stride, format) \
    &(blit_surface){(void *)(dsc)->pixels, (size_t)(int32_t)(dsc)->stride, (uint32_t)(dsc)->dest_w, (uint32_t)(dsc)->dest_h, format}
#define LV_BLIT_DST(dsc, format) LV_BLIT_SURFACE(dsc, dest_buf, dest_stride, format)
#define LV_BLIT_SRC(dsc, format) LV_BLIT_SURFACE(dsc, src_buf, src_stride, format)
#define LV_BLIT_ALPHAS(dsc) LV_BLIT_SURFACE(dsc, mask_buf, mask_stride, BLIT_FORMAT_A8)
/* LVGL 9.3 calls the macros of plain RGB565 for a swapped source too. */
#define LV_BLIT_SRC_565(dsc) LV_BLIT_SRC(dsc, (dsc)->src_color_format == LV_COLOR_FORMAT_RGB565 ? LV_BLIT_565 : LV_BLIT_SWAPPED)
#define LV_BLIT_565 BLIT_FORMAT_RGB565
#define LV_BLIT_SWAPPED BLIT_FORMAT_RGB565BE
#define LV_BLIT_888(bytes) ((bytes) == 3 ? BLIT_FORMAT_RGB888 : BLIT_FORMAT_XRGB8888)
#define LV_BLIT_COLOUR(dsc, format) lv_blit_colour(format, (dsc)->color.red, (dsc)->color.green, (dsc)->color.blue)

/* It cuts the low bits as LVGL does, so that what each of them draws has the same colour. */
static inline uint32_t lv_blit_colour(blit_format format, uint32_t red, uint32_t green, uint32_t blue) {
    int is_565 = format == LV_BLIT_565 || format == LV_BLIT_SWAPPED;
    return is_565 ? (red & 0xF8) << 8 | (green & 0xFC) << 3 | blue >> 3 : red << 16 | green << 8 | blue;
}

/* An image of the other byte order meets a destination that is swapped for the while. That links no more kernels. */
static inline blit_status lv_blit_image(blit_surface *dst, const blit_surface *src, uint8_t opacity) {
    if (dst->format == src->format) return blit_lerp(dst, src, opacity);
    dst->format = src->format;
    blit_status status = opacity == 255 ? BLIT_OK : blit_swap_bytes(dst);
    if (status != BLIT_OK) return status;
    status = blit_lerp(dst, src, opacity);
    if (status == BLIT_OK || opacity != 255) blit_swap_bytes(dst);
    return status;
}

#define LV_BLIT_FILL(dsc, format, pays, opacity) \
    LV_BLIT_TRY(pays(dsc), blit_fill(LV_BLIT_DST(dsc, format), LV_BLIT_COLOUR(dsc, format), opacity))
#define LV_BLIT_MASK(dsc, format, pays, opacity) \
    LV_BLIT_TRY(pays(dsc), blit_mask(LV_BLIT_DST(dsc, format), LV_BLIT_ALPHAS(dsc), LV_BLIT_COLOUR(dsc, format), opacity))
#define LV_BLIT_IMAGE(dsc, format, pays, opacity) \
    LV_BLIT_TRY(pays(dsc), lv_blit_image(LV_BLIT_DST(dsc, format), LV_BLIT_SRC_565(dsc), opacity))
#define LV_BLIT_MASKED_IMAGE(dsc, format, pays, opacity) \
    LV_BLIT_TRY(pays(dsc), blit_lerp_masked(LV_BLIT_DST(dsc, format), LV_BLIT_SRC_565(dsc), LV_BLIT_ALPHAS(dsc), opacity))
#define LV_BLIT_OVER(dsc, format, pays, opacity) \
    LV_BLIT_TRY(pays(dsc), blit_over(LV_BLIT_DST(dsc, format), LV_BLIT_SRC(dsc, BLIT_FORMAT_ARGB8888), opacity))
#define LV_BLIT_OVER_PREMUL(dsc, format, pays) \
    LV_BLIT_TRY(pays(dsc), blit_over_premul(LV_BLIT_DST(dsc, format), LV_BLIT_SRC(dsc, BLIT_FORMAT_ARGB8888_PREMUL)))

/* LVGL 9.2 and 9.6 let this header rotate, and the versions between do not. Their angles go against the clock, but 9.2
 * has the names of its two macros exchanged. The macro for a half turn is not told the destination's stride. */
static inline int lv_blit_rotate(const void *src, void *dst, int32_t width, int32_t height, int32_t src_stride, int32_t stride, int32_t degrees) {
    blit_surface from = {(void *)src, (size_t)src_stride, (uint32_t)width, (uint32_t)height, LV_BLIT_565};
    blit_surface to = {dst, (size_t)stride, from.height, from.width, LV_BLIT_565};
    return width >= 16 && height >= 16 && LV_BLIT_DREW(blit_copy_rotated(&to, &from, degrees));
}
#define LV_BLIT_ROTATE(degrees, ...) (lv_blit_rotate(__VA_ARGS__, degrees) ? LV_RESULT_OK : LV_RESULT_INVALID)
#define LV_DRAW_ROTATE90_RGB565(...) LV_BLIT_ROTATE(270, __VA_ARGS__)
#define LV_DRAW_ROTATE270_RGB565(...) LV_BLIT_ROTATE(90, __VA_ARGS__)
#if LV_BLIT_LVGL_MINOR == 2 && !LV_USE_DRAW_ARM2D_SYNC
#define LV_DRAW_SW_ROTATE90_RGB565(...) LV_BLIT_ROTATE(90, __VA_ARGS__)
#define LV_DRAW_SW_ROTATE270_RGB565(...) LV_BLIT_ROTATE(270, __VA_ARGS__)
#endif

#ifdef BLIT_RECORD
#include "blit_lvgl_record.h"
#endif

/* LVGL has no vector code for swapped pixels. */
#define LV_DRAW_SW_COLOR_BLEND_TO_RGB565_SWAPPED(dsc) LV_BLIT_FILL(dsc, LV_BLIT_SWAPPED, LV_BLIT_PAYS_SOLID, 255)
#define LV_DRAW_SW_COLOR_BLEND_TO_RGB565_SWAPPED_WITH_OPA(dsc) LV_BLIT_FILL(dsc, LV_BLIT_SWAPPED, LV_BLIT_PAYS_EVEN, (dsc)->opa)
#define LV_DRAW_SW_COLOR_BLEND_TO_RGB565_SWAPPED_WITH_MASK(dsc) LV_BLIT_MASK(dsc, LV_BLIT_SWAPPED, LV_BLIT_PAYS_MASK, 255)
#define LV_DRAW_SW_COLOR_BLEND_TO_RGB565_SWAPPED_MIX_MASK_OPA(dsc) LV_BLIT_MASK(dsc, LV_BLIT_SWAPPED, LV_BLIT_PAYS_MASK, (dsc)->opa)
#define LV_DRAW_SW_RGB565_BLEND_NORMAL_TO_RGB565_SWAPPED(dsc) LV_BLIT_IMAGE(dsc, LV_BLIT_SWAPPED, LV_BLIT_PAYS_RARE, 255)
#define LV_DRAW_SW_RGB565_BLEND_NORMAL_TO_RGB565_SWAPPED_WITH_OPA(dsc) LV_BLIT_IMAGE(dsc, LV_BLIT_SWAPPED, LV_BLIT_PAYS_EVEN, (dsc)->opa)
#define LV_DRAW_SW_RGB565_BLEND_NORMAL_TO_RGB565_SWAPPED_WITH_MASK(dsc) LV_BLIT_MASKED_IMAGE(dsc, LV_BLIT_SWAPPED, LV_BLIT_PAYS_PLANES, 255)
#define LV_DRAW_SW_RGB565_BLEND_NORMAL_TO_RGB565_SWAPPED_MIX_MASK_OPA(dsc) LV_BLIT_MASKED_IMAGE(dsc, LV_BLIT_SWAPPED, LV_BLIT_PAYS_PLANES, (dsc)->opa)
#define LV_DRAW_SW_RGB565_SWAPPED_BLEND_NORMAL_TO_RGB565_SWAPPED_WITH_OPA(dsc) LV_BLIT_IMAGE(dsc, LV_BLIT_SWAPPED, LV_BLIT_PAYS_EVEN, (dsc)->opa)
#define LV_DRAW_SW_RGB565_SWAPPED_BLEND_NORMAL_TO_RGB565_SWAPPED_WITH_MASK(dsc) LV_BLIT_MASKED_IMAGE(dsc, LV_BLIT_SWAPPED, LV_BLIT_PAYS_PLANES, 255)
#define LV_DRAW_SW_RGB565_SWAPPED_BLEND_NORMAL_TO_RGB565_SWAPPED_MIX_MASK_OPA(dsc) LV_BLIT_MASKED_IMAGE(dsc, LV_BLIT_SWAPPED, LV_BLIT_PAYS_PLANES, (dsc)->opa)
#define LV_DRAW_SW_RGB565_SWAPPED_BLEND_NORMAL_TO_RGB565_WITH_OPA(dsc) LV_BLIT_IMAGE(dsc, LV_BLIT_565, LV_BLIT_PAYS_EVEN, (dsc)->opa)
#define LV_DRAW_SW_RGB565_SWAPPED_BLEND_NORMAL_TO_RGB565_WITH_MASK(dsc) LV_BLIT_MASKED_IMAGE(dsc, LV_BLIT_565, LV_BLIT_PAYS_PLANES, 255)
#define LV_DRAW_SW_RGB565_SWAPPED_BLEND_NORMAL_TO_RGB565_MIX_MASK_OPA(dsc) LV_BLIT_MASKED_IMAGE(dsc, LV_BLIT_565, LV_BLIT_PAYS_PLANES, (dsc)->opa)
#define LV_DRAW_SW_ARGB8888_BLEND_NORMAL_TO_RGB565_SWAPPED(dsc) LV_BLIT_OVER(dsc, LV_BLIT_SWAPPED, LV_BLIT_PAYS_ARGB, 255)
#define LV_DRAW_SW_ARGB8888_BLEND_NORMAL_TO_RGB565_SWAPPED_WITH_OPA(dsc) LV_BLIT_OVER(dsc, LV_BLIT_SWAPPED, LV_BLIT_PAYS_ARGB, (dsc)->opa)
#define LV_DRAW_SW_ARGB8888_PREMULTIPLIED_BLEND_NORMAL_TO_RGB565_SWAPPED(dsc) LV_BLIT_OVER_PREMUL(dsc, LV_BLIT_SWAPPED, LV_BLIT_PAYS_RARE)

#if LV_USE_DRAW_SW_ASM != LV_DRAW_SW_ASM_NEON && LV_USE_DRAW_SW_ASM != LV_DRAW_SW_ASM_HELIUM

#define LV_DRAW_SW_COLOR_BLEND_TO_RGB565(dsc) LV_BLIT_FILL(dsc, LV_BLIT_565, LV_BLIT_PAYS_SOLID, 255)
#define LV_DRAW_SW_COLOR_BLEND_TO_RGB565_WITH_OPA(dsc) LV_BLIT_FILL(dsc, LV_BLIT_565, LV_BLIT_PAYS_EVEN, (dsc)->opa)
#define LV_DRAW_SW_COLOR_BLEND_TO_RGB565_WITH_MASK(dsc) LV_BLIT_MASK(dsc, LV_BLIT_565, LV_BLIT_PAYS_MASK, 255)
#define LV_DRAW_SW_COLOR_BLEND_TO_RGB565_MIX_MASK_OPA(dsc) LV_BLIT_MASK(dsc, LV_BLIT_565, LV_BLIT_PAYS_MASK, (dsc)->opa)
#define LV_DRAW_SW_RGB565_BLEND_NORMAL_TO_RGB565_WITH_OPA(dsc) LV_BLIT_IMAGE(dsc, LV_BLIT_565, LV_BLIT_PAYS_EVEN, (dsc)->opa)
#define LV_DRAW_SW_RGB565_BLEND_NORMAL_TO_RGB565_WITH_MASK(dsc) LV_BLIT_MASKED_IMAGE(dsc, LV_BLIT_565, LV_BLIT_PAYS_PLANES, 255)
#define LV_DRAW_SW_RGB565_BLEND_NORMAL_TO_RGB565_MIX_MASK_OPA(dsc) LV_BLIT_MASKED_IMAGE(dsc, LV_BLIT_565, LV_BLIT_PAYS_PLANES, (dsc)->opa)
#define LV_DRAW_SW_ARGB8888_BLEND_NORMAL_TO_RGB565(dsc) LV_BLIT_OVER(dsc, LV_BLIT_565, LV_BLIT_PAYS_ARGB, 255)
#define LV_DRAW_SW_ARGB8888_BLEND_NORMAL_TO_RGB565_WITH_OPA(dsc) LV_BLIT_OVER(dsc, LV_BLIT_565, LV_BLIT_PAYS_ARGB, (dsc)->opa)
#define LV_DRAW_SW_ARGB8888_PREMULTIPLIED_BLEND_NORMAL_TO_RGB565(dsc) LV_BLIT_OVER_PREMUL(dsc, LV_BLIT_565, LV_BLIT_PAYS_RARE)

/* These leave an XRGB8888 pixel's spare byte alone, as LVGL's own do. Its solid fill and its images would not. */
#if LV_BLIT_HAS_VECTORS
#define LV_DRAW_SW_COLOR_BLEND_TO_RGB888_WITH_OPA(dsc, bytes) LV_BLIT_FILL(dsc, LV_BLIT_888(bytes), LV_BLIT_PAYS_PLANES, (dsc)->opa)
#define LV_DRAW_SW_COLOR_BLEND_TO_RGB888_WITH_MASK(dsc, bytes) LV_BLIT_MASK(dsc, LV_BLIT_888(bytes), LV_BLIT_PAYS_PLANES, 255)
#define LV_DRAW_SW_COLOR_BLEND_TO_RGB888_MIX_MASK_OPA(dsc, bytes) LV_BLIT_MASK(dsc, LV_BLIT_888(bytes), LV_BLIT_PAYS_PLANES, (dsc)->opa)
#define LV_DRAW_SW_ARGB8888_BLEND_NORMAL_TO_RGB888(dsc, bytes) LV_BLIT_OVER(dsc, LV_BLIT_888(bytes), LV_BLIT_PAYS_PLANES, 255)
#define LV_DRAW_SW_ARGB8888_BLEND_NORMAL_TO_RGB888_WITH_OPA(dsc, bytes) LV_BLIT_OVER(dsc, LV_BLIT_888(bytes), LV_BLIT_PAYS_PLANES, (dsc)->opa)
#define LV_DRAW_SW_ARGB8888_PREMULTIPLIED_BLEND_NORMAL_TO_RGB888(dsc, bytes) LV_BLIT_OVER_PREMUL(dsc, LV_BLIT_888(bytes), LV_BLIT_PAYS_PLANES)
#define LV_DRAW_SW_RGB888_BLEND_NORMAL_TO_RGB888_WITH_OPA(dsc, bytes, src_bytes) \
    LV_BLIT_TRY((bytes) == 3 && (src_bytes) == 3 && LV_BLIT_PAYS_PLANES(dsc), \
                blit_lerp(LV_BLIT_DST(dsc, BLIT_FORMAT_RGB888), LV_BLIT_SRC(dsc, BLIT_FORMAT_RGB888), (dsc)->opa))
#endif

#else

/* Beside LVGL's vector code, what is too small must go to its functions by name. They have those names since 9.4. */
#if LV_BLIT_LVGL_MINOR >= 4
#if LV_USE_DRAW_SW_ASM == LV_DRAW_SW_ASM_NEON
#define LV_BLIT_OR(tried, neon, helium, dsc) ((tried) == LV_RESULT_OK ? LV_RESULT_OK : lv_draw_sw_blend_neon_##neon(dsc))
#elif LV_USE_NATIVE_HELIUM_ASM && !LV_USE_DRAW_ARM2D_SYNC
#define LV_BLIT_OR(tried, neon, helium, dsc) ((tried) == LV_RESULT_OK ? LV_RESULT_OK : lv_##helium##_helium(dsc))
#endif
#endif

#ifdef LV_BLIT_OR
#if LV_USE_DRAW_SW_ASM == LV_DRAW_SW_ASM_NEON
#define LV_BLIT_PAYS_LARGE(dsc) LV_BLIT_FROM(dsc, 16, 32)
#define LV_DRAW_SW_COLOR_BLEND_TO_RGB565(dsc) \
    LV_BLIT_OR(LV_BLIT_FILL(dsc, LV_BLIT_565, LV_BLIT_PAYS_SOLID, 255), color_to_rgb565, , dsc)
#define LV_DRAW_SW_COLOR_BLEND_TO_RGB565_MIX_MASK_OPA(dsc) \
    LV_BLIT_OR(LV_BLIT_MASK(dsc, LV_BLIT_565, LV_BLIT_PAYS_LARGE, (dsc)->opa), color_to_rgb565_with_opa_mask, , dsc)
#define LV_DRAW_SW_ARGB8888_BLEND_NORMAL_TO_RGB565(dsc) \
    LV_BLIT_OR(LV_BLIT_OVER(dsc, LV_BLIT_565, LV_BLIT_PAYS_LARGE, 255), argb888_to_rgb565, , dsc)
#else
#define LV_BLIT_PAYS_LARGE(dsc) LV_BLIT_FROM(dsc, 128, 1024)
#endif
#define LV_DRAW_SW_COLOR_BLEND_TO_RGB565_WITH_OPA(dsc) \
    LV_BLIT_OR(LV_BLIT_FILL(dsc, LV_BLIT_565, LV_BLIT_PAYS_LARGE, (dsc)->opa), color_to_rgb565_with_opa, color_blend_to_rgb565_with_opa, dsc)
#define LV_DRAW_SW_COLOR_BLEND_TO_RGB565_WITH_MASK(dsc) \
    LV_BLIT_OR(LV_BLIT_MASK(dsc, LV_BLIT_565, LV_BLIT_PAYS_LARGE, 255), color_to_rgb565_with_mask, color_blend_to_rgb565_with_mask, dsc)
#define LV_DRAW_SW_RGB565_BLEND_NORMAL_TO_RGB565_WITH_OPA(dsc) \
    LV_BLIT_OR(LV_BLIT_IMAGE(dsc, LV_BLIT_565, LV_BLIT_PAYS_LARGE, (dsc)->opa), rgb565_to_rgb565_with_opa, rgb565_blend_normal_to_rgb565_with_opa, dsc)
#endif

#endif
#endif
