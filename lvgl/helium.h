/* LVGL 9.6.0 includes its Helium header before the structs that this reads, and so does not compile. This puts them first. */
#ifndef __ASSEMBLER__
#define LV_BLEND_HELIUM_H
#include "src/draw/sw/blend/lv_draw_sw_blend_private.h"
#undef LV_BLEND_HELIUM_H
#include "src/draw/sw/blend/helium/lv_blend_helium.h"
#endif
