# Builds what needs LVGL's source. LVGL itself is never changed.
#
#   make -C lvgl plugin      LVGL's blender as a plug-in, for `blitbench run --plugin`
#   make -C lvgl -j demo     the widgets demo with the hook and without: it compares and times the two
#   make -C lvgl archive     the blender with the hook and without, for firmware. Set CC, AR, CPU_FLAGS and OUT.
#                            VECTORS=NEON or HELIUM turns on LVGL's own vector code in both.

ROOT := $(abspath ..)
OUT ?= $(ROOT)/target/lvgl
LIBBLIT ?= $(ROOT)/crates/blit-c/target/release/libblit.a
CRATE := $(shell cargo metadata --locked --format-version 1 | grep -o '"[^"]*lightvgl-sys-[^"]*/Cargo.toml"' | tr -d '"')
LVGL := $(dir $(CRATE))vendor/lvgl

OPTIONS := LV_CONF_SKIP LV_BUILD_DEMOS=1 LV_USE_DEMO_WIDGETS=1 LV_MEM_SIZE=4194304
ifdef VECTORS
OPTIONS += LV_USE_DRAW_SW_ASM=LV_DRAW_SW_ASM_$(VECTORS) LV_USE_NATIVE_HELIUM_ASM=1
INCLUDE_HOOK := '-DLV_DRAW_SW_$(VECTORS)_CUSTOM_INCLUDE="blit_lvgl.h"'
else
INCLUDE_HOOK := -DLV_USE_DRAW_SW_ASM=LV_DRAW_SW_ASM_CUSTOM '-DLV_DRAW_SW_ASM_CUSTOM_INCLUDE="blit_lvgl.h"'
endif
VECTOR_CODE_NEON := src/draw/sw/blend/neon/lv_draw_sw_blend_neon_to_rgb565
VECTOR_CODE_HELIUM := src/draw/sw/blend/helium/lv_blend_helium
FLAGS := -O2 -ffunction-sections -fdata-sections $(CPU_FLAGS) $(OPTIONS:%=-D%) -I$(LVGL) -I$(ROOT)/include -I$(ROOT)/crates/blit-c/include
BLENDERS := lv_draw_sw_blend_to_rgb565 lv_draw_sw_blend_to_rgb565_swapped
ENTRIES := $(foreach what,color image,lv_draw_sw_blend_$(what)_to_rgb565 lv_draw_sw_blend_$(what)_to_rgb565_swapped)
# A second copy of the blender has the hook, under other names, so that one program holds both.
HOOK := $(INCLUDE_HOOK) $(foreach name,$(ENTRIES),-D$(name)=hooked_$(name))

BLENDER := $(BLENDERS:%=src/draw/sw/blend/%) src/misc/lv_color src/stdlib/builtin/lv_string_builtin src/draw/sw/lv_draw_sw_utils $(VECTOR_CODE_$(VECTORS))
HOOKED := $(BLENDERS:%=$(OUT)/hooked/%.o)
EVERYTHING := $(patsubst $(LVGL)/%.c,$(OUT)/%.o,$(shell find $(LVGL)/src $(LVGL)/demos/widgets $(LVGL)/demos/lv_demos.c -name '*.c'))

.PHONY: plugin demo archive version
version:
	@sed -nE 's/#define LVGL_VERSION_(MAJOR|MINOR|PATCH) +//p' $(LVGL)/lv_version.h | paste -sd.
plugin: $(OUT)/liblvgl.so
archive: $(OUT)/liblvgl.a
demo: $(OUT)/demo
	cd $(OUT) && ./demo

$(OUT)/liblvgl.so: peer.c
	@mkdir -p $(@D)
	@$(CC) $(FLAGS) -shared -fPIC -fvisibility=hidden -Wl,--gc-sections $< $(BLENDER:%=$(LVGL)/%.c) -o $@

$(OUT)/liblvgl.a: $(OUT)/peer.o $(OUT)/hooked/peer.o $(BLENDER:%=$(OUT)/%.o) $(HOOKED)
	@rm -f $@ && $(AR) qcs $@ $^

$(OUT)/demo: demo.c $(EVERYTHING) $(HOOKED) $(LIBBLIT)
	@$(CC) $(FLAGS) -Wall -Wextra -Werror $^ $(ENTRIES:%=-Wl,--wrap=%) -Wl,--gc-sections -lm -o $@

$(OUT)/peer.o: peer.c
	@mkdir -p $(@D)
	@$(CC) $(FLAGS) '-DNAME(job)=lvgl_##job' -c $< -o $@

$(OUT)/hooked/peer.o: peer.c
	@mkdir -p $(@D)
	@$(CC) $(FLAGS) $(HOOK) '-DNAME(job)=hooked_##job' -c $< -o $@

$(OUT)/hooked/%.o: $(LVGL)/src/draw/sw/blend/%.c $(ROOT)/crates/blit-c/include/blit_lvgl.h
	@mkdir -p $(@D)
	@$(CC) $(FLAGS) $(HOOK) -c $< -o $@

$(OUT)/%.o: $(LVGL)/%.c
	@mkdir -p $(@D)
	@$(CC) $(FLAGS) -c $< -o $@

$(OUT)/%.o: $(LVGL)/%.S
	@mkdir -p $(@D)
	@$(CC) $(FLAGS) -c $< -o $@
