/* Records frames of LVGL's widgets demo at 480x272, drawn in strips, as traces in the current folder. */
#include <stdio.h>

#include "blit.h"
#include "demos/widgets/lv_demo_widgets.h"
#include "lvgl.h"

enum { WIDTH = 480, HEIGHT = 272, STRIP_ROWS = 34 };

static uint16_t strip[STRIP_ROWS * WIDTH] __attribute__((aligned(64)));

static void flush(lv_display_t *display, const lv_area_t *area, uint8_t *pixels) {
    (void)area, (void)pixels;
    lv_display_flush_ready(display);
}

int main(void) {
    static const struct { const char *file; uint32_t tab; int32_t scroll; } frames[] = {
        {"widgets-profile.trace", 0, 0}, {"widgets-form.trace", 0, 200}, {"widgets-analytics.trace", 1, 0}, {"widgets-shop.trace", 2, 330}};
    lv_init();
    lv_display_t *display = lv_display_create(WIDTH, HEIGHT);
    lv_display_set_buffers(display, strip, NULL, sizeof strip, LV_DISPLAY_RENDER_MODE_PARTIAL);
    lv_display_set_flush_cb(display, flush);
    lv_demo_widgets();
    lv_obj_t *tabs = lv_obj_get_child(lv_screen_active(), 0);
    for (size_t index = 0; index < sizeof frames / sizeof *frames; index++) {
        lv_tabview_set_active(tabs, frames[index].tab, LV_ANIM_OFF);
        lv_obj_scroll_to_y(lv_obj_get_child(lv_tabview_get_content(tabs), (int32_t)frames[index].tab), frames[index].scroll, LV_ANIM_OFF);
        lv_tick_inc(1000);
        lv_timer_handler();

        blit_start_trace(&(blit_surface){strip, 2 * WIDTH, WIDTH, STRIP_ROWS, BLIT_FORMAT_RGB565});
        lv_obj_invalidate(lv_screen_active());
        lv_refr_now(display);
        if (blit_write_trace(frames[index].file) != BLIT_OK) return 1;
        printf("Wrote %s\n", frames[index].file);
    }
    return 0;
}
