/* Runs each of LVGL's normal blends with the hook and without, on one version of LVGL, and compares the pictures. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "lvgl.h"
#include "src/draw/sw/blend/lv_draw_sw_blend_private.h"

#define HAS_SWAPPED (LVGL_VERSION_MINOR >= 3)
/* LVGL's own blends are up to this many 64ths of a channel from the exact ones. */
enum { WIDTH = 67, HEIGHT = 9, STRIDE = 4 * WIDTH + 8, MOST_APART = 4 };
typedef lv_draw_sw_blend_fill_dsc_t fill_dsc;
typedef lv_draw_sw_blend_image_dsc_t image_dsc;

/* The hook adds 1 for each blend that it draws. */
int blends_hooked;

/* The 565 blenders take no size of pixel, and a spare argument does them no harm. */
typedef struct {
    lv_color_format_t format;
    void (*fill[2])(fill_dsc *, uint32_t), (*image[2])(image_dsc *, uint32_t);
} display;
#define DECLARE(name) \
    void lv_draw_sw_blend_color_to_##name(fill_dsc *, uint32_t), hooked_lv_draw_sw_blend_color_to_##name(fill_dsc *, uint32_t); \
    void lv_draw_sw_blend_image_to_##name(image_dsc *, uint32_t), hooked_lv_draw_sw_blend_image_to_##name(image_dsc *, uint32_t)
#define DISPLAY(format, name) {LV_COLOR_FORMAT_##format, \
    {lv_draw_sw_blend_color_to_##name, hooked_lv_draw_sw_blend_color_to_##name}, \
    {lv_draw_sw_blend_image_to_##name, hooked_lv_draw_sw_blend_image_to_##name}}
DECLARE(rgb565);
DECLARE(rgb565_swapped);
DECLARE(rgb888);

static const display displays[] = {DISPLAY(RGB565, rgb565), DISPLAY(RGB888, rgb888), DISPLAY(XRGB8888, rgb888),
#if HAS_SWAPPED
    DISPLAY(RGB565_SWAPPED, rgb565_swapped),
#endif
};
/* UNKNOWN stands for one colour. */
static const lv_color_format_t sources[] = {
    LV_COLOR_FORMAT_UNKNOWN, LV_COLOR_FORMAT_RGB565, LV_COLOR_FORMAT_RGB888, LV_COLOR_FORMAT_XRGB8888, LV_COLOR_FORMAT_ARGB8888,
#if HAS_SWAPPED
    LV_COLOR_FORMAT_RGB565_SWAPPED, LV_COLOR_FORMAT_ARGB8888_PREMULTIPLIED,
#endif
};

static _Alignas(4) uint8_t src[HEIGHT * STRIDE], mask[HEIGHT * STRIDE], pictures[2][HEIGHT * STRIDE];

static void scramble(void) {
    for (int at = 0; at < HEIGHT * STRIDE; at++) {
        pictures[0][at] = pictures[1][at] = (uint8_t)rand();
        src[at] = (uint8_t)rand();
        mask[at] = (uint8_t)(at % 7 == 0 ? 0 : at % 7 == 1 ? 255 : rand());
    }
    /* So that it is valid as premultiplied too. */
    for (int at = 0; at < HEIGHT * STRIDE; at++) src[at] = LV_MIN(src[at], src[at | 3]);
}

/* From 0 to 63. */
static int channel(const uint8_t *at, lv_color_format_t format, int index) {
    if (lv_color_format_get_size(format) > 2) return at[index] / 4;
    int pixel = format == LV_COLOR_FORMAT_RGB565 ? at[0] | at[1] << 8 : at[0] << 8 | at[1];
    return index == 0 ? 2 * (pixel & 31) : index == 1 ? pixel >> 5 & 63 : 2 * (pixel >> 11);
}

static int distance(const display *on, lv_color_format_t source, const uint8_t *mask_buf, lv_opa_t opa) {
    int bytes = lv_color_format_get_size(on->format), most = 0;
    scramble();
    for (int side = 0; side < 2; side++) {
#define SHARED .dest_buf = pictures[side], .dest_w = WIDTH, .dest_h = HEIGHT, .dest_stride = STRIDE, .mask_buf = mask_buf, .mask_stride = STRIDE, .opa = opa
        fill_dsc fill = {SHARED, .color = {.red = 250, .green = 130, .blue = 20}};
        image_dsc image = {SHARED, .src_buf = src, .src_stride = STRIDE, .src_color_format = source, .blend_mode = LV_BLEND_MODE_NORMAL};
        if (source == LV_COLOR_FORMAT_UNKNOWN) on->fill[side](&fill, bytes);
        else on->image[side](&image, bytes);
    }
    for (int y = 0; y < HEIGHT; y++) {
        for (int at = y * STRIDE; at + bytes <= (y + 1) * STRIDE; at += bytes) {
            for (int index = 0; index < 3; index++) {
                int apart = abs(channel(pictures[0] + at, on->format, index) - channel(pictures[1] + at, on->format, index));
                most = LV_MAX(most, apart);
            }
        }
    }
    return most;
}

#if LVGL_VERSION_MINOR < 6
#define lv_draw_rotate lv_draw_sw_rotate
#define hooked_lv_draw_rotate hooked_lv_draw_sw_rotate
#endif
typedef void rotation(const void *, void *, int32_t, int32_t, int32_t, int32_t, lv_display_rotation_t, lv_color_format_t);
rotation lv_draw_rotate, hooked_lv_draw_rotate;

/* Whether the two agree to the bit, and the hook took the quarter turns on the versions that let it. */
static bool rotates_alike(void) {
    enum { ACROSS = 37, DOWN = 22, PITCH = 2 * ACROSS + 6 };
    static uint16_t from[ACROSS * PITCH / 2], to[2][ACROSS * PITCH / 2];
    int hooked_before = blends_hooked;
    for (size_t at = 0; at < sizeof from / sizeof *from; at++) from[at] = (uint16_t)rand();
    for (int turns = 1; turns < 4; turns++) {
        lv_draw_rotate(from, to[0], ACROSS, DOWN, PITCH, PITCH, (lv_display_rotation_t)turns, LV_COLOR_FORMAT_RGB565);
        hooked_lv_draw_rotate(from, to[1], ACROSS, DOWN, PITCH, PITCH, (lv_display_rotation_t)turns, LV_COLOR_FORMAT_RGB565);
        if (memcmp(to[0], to[1], sizeof *to) != 0) return false;
    }
    return blends_hooked - hooked_before == (LVGL_VERSION_MINOR == 2 || LVGL_VERSION_MINOR >= 6 ? 2 : 0);
}

int main(void) {
    int failures = !rotates_alike();
    if (failures) puts("A rotation differs, or was not hooked.");
    for (size_t on = 0; on < sizeof displays / sizeof *displays; on++) {
        for (size_t from = 0; from < sizeof sources / sizeof *sources; from++) {
            for (int way = 0; way < 4; way++) {
                int apart = distance(&displays[on], sources[from], way & 1 ? mask : NULL, way & 2 ? 128 : 255);
                if (apart <= MOST_APART) continue;
                failures++;
                printf("Format %#x on %#x%s%s is %d 64ths apart.\n", sources[from], displays[on].format,
                       way & 1 ? ", masked" : "", way & 2 ? ", faint" : "", apart);
            }
        }
    }
    printf("LVGL %d.%d: the hook drew %d kinds of blend, and %d differ.\n", LVGL_VERSION_MAJOR, LVGL_VERSION_MINOR, blends_hooked, failures);
    return failures > 0 || blends_hooked < 16;
}
