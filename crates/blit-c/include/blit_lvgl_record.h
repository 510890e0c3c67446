/* While the library records, it draws every blend that it can, and counts the others. blit_lvgl.h includes this.
 *
 * LVGL has no macro for most kinds of blend. So in the file of each destination, the two functions that take all of its
 * blends get a first step of ours. That needs GCC or Clang.
 */

/* The values are those of LVGL's image files. Older versions lack some of the names. */
static inline blit_format lv_blit_format(uint32_t colour_format) {
    switch (colour_format) {
    case 0x06: return BLIT_FORMAT_INDEX8;
    case 0x0F: return BLIT_FORMAT_RGB888;
    case 0x10: return BLIT_FORMAT_ARGB8888;
    case 0x11: return BLIT_FORMAT_XRGB8888;
    case 0x12: return BLIT_FORMAT_RGB565;
    case 0x1A: return BLIT_FORMAT_ARGB8888_PREMUL;
    case 0x1B: return BLIT_FORMAT_RGB565BE;
    default: return 0;
    }
}

static inline int lv_blit_recorded(const blit_surface *dst, blit_status status) {
    const char *reason = dst->format ? "LVGL drew from AL88, I1 or A8" : "LVGL drew on L8, AL88, I1 or A8";
    if (status != BLIT_OK) blit_trace_missed(reason, dst->width, dst->height);
    return status == BLIT_OK;
}

static inline int lv_blit_record_colour(const blit_surface *dst, const blit_surface *alphas, uint32_t colour, uint8_t opacity) {
    return lv_blit_recorded(dst, alphas->pixels ? blit_mask(dst, alphas, colour, opacity) : blit_fill(dst, colour, opacity));
}

static inline int lv_blit_record_image(const blit_surface *dst, const blit_surface *src, const blit_surface *alphas, uint32_t mode, uint8_t opacity) {
    static const blit_mode MODES[] = {BLIT_MODE_OVER, BLIT_MODE_ADD, BLIT_MODE_SUBTRACT, BLIT_MODE_MULTIPLY, BLIT_MODE_DIFFERENCE};
    int is_plain = mode == 0 && !alphas->pixels, is_opaque = src->format < BLIT_FORMAT_ARGB8888;
    if (is_plain && is_opaque && dst->format == src->format) {
        return lv_blit_recorded(dst, opacity == 255 ? blit_copy(dst, src) : blit_lerp(dst, src, opacity));
    }
    if (is_plain && opacity == 255 && blit_over_premul(dst, src) == BLIT_OK) return 1;
    /* L8 is indices of greys. */
    uint32_t greys[256];
    for (uint32_t index = 0; index < 256; index++) greys[index] = 0xFF000000 | index * 0x010101;
    blit_paint paint = blit_default_paint();
    paint.mode = mode < sizeof MODES / sizeof *MODES ? MODES[mode] : UINT32_MAX;
    paint.alphas = alphas->pixels ? alphas : 0, paint.opacity = opacity;
    paint.palette = greys, paint.palette_size = 256;
    return lv_blit_recorded(dst, blit_draw(dst, src, 0, 0, &paint));
}

#define LV_BLIT_OPACITY (dsc->opa >= LV_OPA_MAX ? 255 : dsc->opa)
#define LV_BLIT_RECORD_color(format) lv_blit_record_colour(LV_BLIT_DST(dsc, format), LV_BLIT_ALPHAS(dsc), LV_BLIT_COLOUR(dsc, format), LV_BLIT_OPACITY)
#define LV_BLIT_RECORD_image(format) \
    lv_blit_record_image(LV_BLIT_DST(dsc, format), LV_BLIT_SRC(dsc, lv_blit_format(dsc->src_color_format)), LV_BLIT_ALPHAS(dsc), dsc->blend_mode, \
                         LV_BLIT_OPACITY)

/* A function's declaration is one include deep, and stays. Its definition gets another name, which ours calls. */
#define LV_BLIT_AT_DEPTH_1(what, to, format, arguments, ...) (lv_draw_sw_blend_##what##_to_##to)(__VA_ARGS__)
#define LV_BLIT_AT_DEPTH_0(what, to, format, arguments, ...) \
    lv_blit_own_##what##_to_##to(__VA_ARGS__); \
    void (lv_draw_sw_blend_##what##_to_##to)(__VA_ARGS__) { \
        if (!LV_BLIT_RECORD_##what(format)) lv_blit_own_##what##_to_##to arguments; \
    } \
    void lv_blit_own_##what##_to_##to(__VA_ARGS__)
#define LV_BLIT_AT_DEPTH(depth) LV_BLIT_AT_DEPTH_##depth
#define LV_BLIT_AT(depth) LV_BLIT_AT_DEPTH(depth)
#define LV_BLIT_WRAP(...) LV_BLIT_AT(__INCLUDE_LEVEL__)(__VA_ARGS__)

#if defined(LV_DRAW_SW_BLEND_TO_RGB565_H)
#define lv_draw_sw_blend_color_to_rgb565(...) LV_BLIT_WRAP(color, rgb565, LV_BLIT_565, (dsc), __VA_ARGS__)
#define lv_draw_sw_blend_image_to_rgb565(...) LV_BLIT_WRAP(image, rgb565, LV_BLIT_565, (dsc), __VA_ARGS__)
#elif defined(LV_DRAW_SW_BLEND_TO_RGB565_SWAPPED_H)
#define lv_draw_sw_blend_color_to_rgb565_swapped(...) LV_BLIT_WRAP(color, rgb565_swapped, LV_BLIT_SWAPPED, (dsc), __VA_ARGS__)
#define lv_draw_sw_blend_image_to_rgb565_swapped(...) LV_BLIT_WRAP(image, rgb565_swapped, LV_BLIT_SWAPPED, (dsc), __VA_ARGS__)
#elif defined(LV_DRAW_SW_BLEND_TO_RGB888_H)
#define lv_draw_sw_blend_color_to_rgb888(...) LV_BLIT_WRAP(color, rgb888, LV_BLIT_888(dest_px_size), (dsc, dest_px_size), __VA_ARGS__)
#define lv_draw_sw_blend_image_to_rgb888(...) LV_BLIT_WRAP(image, rgb888, LV_BLIT_888(dest_px_size), (dsc, dest_px_size), __VA_ARGS__)
#elif defined(LV_DRAW_SW_BLEND_TO_ARGB8888_H)
#define lv_draw_sw_blend_color_to_argb8888(...) LV_BLIT_WRAP(color, argb8888, BLIT_FORMAT_ARGB8888, (dsc), __VA_ARGS__)
#define lv_draw_sw_blend_image_to_argb8888(...) LV_BLIT_WRAP(image, argb8888, BLIT_FORMAT_ARGB8888, (dsc), __VA_ARGS__)
#elif defined(LV_DRAW_SW_BLEND_TO_ARGB8888_PREMULTIPLIED_H)
#define lv_draw_sw_blend_color_to_argb8888_premultiplied(...) LV_BLIT_WRAP(color, argb8888_premultiplied, BLIT_FORMAT_ARGB8888_PREMUL, (dsc), __VA_ARGS__)
#define lv_draw_sw_blend_image_to_argb8888_premultiplied(...) LV_BLIT_WRAP(image, argb8888_premultiplied, BLIT_FORMAT_ARGB8888_PREMUL, (dsc), __VA_ARGS__)
#elif defined(LV_DRAW_SW_BLEND_TO_L8_H)
#define lv_draw_sw_blend_color_to_l8(...) LV_BLIT_WRAP(color, l8, 0, (dsc), __VA_ARGS__)
#define lv_draw_sw_blend_image_to_l8(...) LV_BLIT_WRAP(image, l8, 0, (dsc), __VA_ARGS__)
#elif defined(LV_DRAW_SW_BLEND_TO_AL88_H)
#define lv_draw_sw_blend_color_to_al88(...) LV_BLIT_WRAP(color, al88, 0, (dsc), __VA_ARGS__)
#define lv_draw_sw_blend_image_to_al88(...) LV_BLIT_WRAP(image, al88, 0, (dsc), __VA_ARGS__)
#elif defined(LV_DRAW_SW_BLEND_TO_I1_H)
#define lv_draw_sw_blend_color_to_i1(...) LV_BLIT_WRAP(color, i1, 0, (dsc), __VA_ARGS__)
#define lv_draw_sw_blend_image_to_i1(...) LV_BLIT_WRAP(image, i1, 0, (dsc), __VA_ARGS__)
#elif defined(LV_DRAW_SW_BLEND_TO_A8_H)
#define lv_draw_sw_blend_color_to_a8(...) LV_BLIT_WRAP(color, a8, 0, (dsc), __VA_ARGS__)
#define lv_draw_sw_blend_image_to_a8(...) LV_BLIT_WRAP(image, a8, 0, (dsc), __VA_ARGS__)
#endif
