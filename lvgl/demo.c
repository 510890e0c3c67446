/* Draws LVGL's widgets demo without a display, each frame with the hook and without. It compares the two
 * pictures, and times the blender and the whole frame. It leaves one pair as plain.ppm and hooked.ppm. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "demos/widgets/lv_demo_widgets.h"
#include "lvgl.h"
#include "src/draw/sw/blend/lv_draw_sw_blend_private.h"

enum { WIDTH = 800, HEIGHT = 480, STRIP_ROWS = 48, FRAMES = 60, MILLISECONDS_A_FRAME = 400, REPEATS = 5 };
/* One of LVGL's blends is up to 3 steps of green from the exact one, and a few of them can stack. */
enum { MOST_STEPS_APART = 5 };
enum { PLAIN, HOOKED };

static uint16_t pictures[2][HEIGHT][WIDTH];
static uint16_t strip[STRIP_ROWS * WIDTH] __attribute__((aligned(64)));
static int side;
static bool times_blender;
static double blender_ns, clock_ns;

static double now_ns(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec * 1e9 + (double)time.tv_nsec;
}

/* The linker sends LVGL's calls of its blender here. An empty interval beside each is the clock's own cost. */
#define WRAP(name, descriptor)                                      \
    void __real_##name(descriptor *), hooked_##name(descriptor *);  \
    void __wrap_##name(descriptor *dsc) {                           \
        double before = times_blender ? now_ns() : 0;               \
        double start = times_blender ? now_ns() : 0;                \
        (side == HOOKED ? hooked_##name : __real_##name)(dsc);      \
        if (times_blender) blender_ns += now_ns() - start;          \
        clock_ns += start - before;                                 \
    }
WRAP(lv_draw_sw_blend_color_to_rgb565, lv_draw_sw_blend_fill_dsc_t)
WRAP(lv_draw_sw_blend_color_to_rgb565_swapped, lv_draw_sw_blend_fill_dsc_t)
WRAP(lv_draw_sw_blend_image_to_rgb565, lv_draw_sw_blend_image_dsc_t)
WRAP(lv_draw_sw_blend_image_to_rgb565_swapped, lv_draw_sw_blend_image_dsc_t)

static void flush(lv_display_t *display, const lv_area_t *area, uint8_t *pixels) {
    size_t row_bytes = 2 * (size_t)lv_area_get_width(area);
    for (int32_t y = area->y1; y <= area->y2; y++, pixels += row_bytes) memcpy(&pictures[side][y][area->x1], pixels, row_bytes);
    lv_display_flush_ready(display);
}

/* Draws the whole screen, and returns the nanoseconds of the blender alone or of everything. */
static double draw(lv_display_t *display, int which, bool blender_alone) {
    side = which;
    times_blender = blender_alone;
    blender_ns = clock_ns = 0;
    lv_obj_invalidate(lv_screen_active());
    double start = now_ns();
    lv_refr_now(display);
    return blender_alone ? blender_ns : now_ns() - start;
}

static int channel(uint16_t stored, bool is_swapped, int index) {
    int pixel = is_swapped ? (stored >> 8 | stored << 8) & 0xFFFF : stored;
    return index == 0 ? pixel >> 11 : index == 1 ? pixel >> 5 & 63 : pixel & 31;
}

static void save(const char *name, const uint16_t *pixels) {
    FILE *file = fopen(name, "wb");
    if (!file) perror(name), exit(2);
    fprintf(file, "P6 %d %d 255\n", WIDTH, HEIGHT);
    for (int at = 0; at < 3 * WIDTH * HEIGHT; at++) fputc(channel(pixels[at / 3], false, at % 3) * 255 / (at % 3 == 1 ? 63 : 31), file);
    fclose(file);
}

/* Returns whether the pictures agreed. */
static bool compare(lv_display_t *display, bool is_swapped) {
    lv_display_set_color_format(display, is_swapped ? LV_COLOR_FORMAT_RGB565_SWAPPED : LV_COLOR_FORMAT_RGB565);
    const uint16_t *plain = &pictures[PLAIN][0][0], *hooked = &pictures[HOOKED][0][0];
    double frame_ns[2] = {0}, blending_ns[2] = {0};
    long differing = 0;
    int most_steps = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        lv_tick_inc(MILLISECONDS_A_FRAME);
        lv_timer_handler();
        for (int blender_alone = 0; blender_alone < 2; blender_alone++) {
            /* The clock's cost has a least value of its own, or an interruption there would count as a gain. */
            double best[2] = {1e18, 1e18}, best_clock = 1e18;
            for (int turn = 0; turn < 2 * REPEATS; turn++) {
                double time = draw(display, turn % 2, blender_alone);
                best[turn % 2] = LV_MIN(best[turn % 2], time);
                best_clock = LV_MIN(best_clock, clock_ns);
            }
            double *totals = blender_alone ? blending_ns : frame_ns;
            for (int which = PLAIN; which <= HOOKED; which++) totals[which] += (best[which] - best_clock) / FRAMES;
        }
        for (int at = 0; at < WIDTH * HEIGHT; at++) {
            differing += plain[at] != hooked[at];
            for (int index = 0; index < 3; index++) {
                int steps = abs(channel(plain[at], is_swapped, index) - channel(hooked[at], is_swapped, index));
                most_steps = LV_MAX(most_steps, steps);
            }
        }
        if (!is_swapped && frame == 0) save("plain.ppm", plain), save("hooked.ppm", hooked);
    }
    printf("%s: %.2f%% of the pixels differ, by up to %d steps.\n", is_swapped ? "rgb565be" : "rgb565", 100.0 * (double)differing / (FRAMES * WIDTH * HEIGHT), most_steps);
    printf("  The blender takes %.0f us a frame, and %.0f with the hook: %.2f times as fast.\n", blending_ns[PLAIN] / 1e3, blending_ns[HOOKED] / 1e3, blending_ns[PLAIN] / blending_ns[HOOKED]);
    printf("  A whole frame takes %.0f us, and %.0f with the hook: %.2f times as fast.\n", frame_ns[PLAIN] / 1e3, frame_ns[HOOKED] / 1e3, frame_ns[PLAIN] / frame_ns[HOOKED]);
    /* Exact blends cannot match LVGL's everywhere, so equal pictures would mean that the hook never ran. */
    return differing > 0 && most_steps <= MOST_STEPS_APART;
}

int main(void) {
    lv_init();
    lv_display_t *display = lv_display_create(WIDTH, HEIGHT);
    lv_display_set_buffers(display, strip, NULL, sizeof strip, LV_DISPLAY_RENDER_MODE_PARTIAL);
    lv_display_set_flush_cb(display, flush);
    lv_demo_widgets();
    lv_demo_widgets_start_slideshow();
    bool plain_agrees = compare(display, false);
    return compare(display, true) && plain_agrees ? 0 : 1;
}
