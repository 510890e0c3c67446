# Builds what needs LVGL's source. LVGL itself is never changed.
#
#   make -C lvgl plugin      LVGL's blender as a plug-in, for `blitbench run --plugin`
#   make -C lvgl -j demo     the widgets demo with the hook and without: it compares and times the two
#   make -C lvgl compare     each hooked blend against LVGL's own. VERSION=9.2.2, 9.3.0 or 9.4.0 takes an older LVGL.
#   make -C lvgl archive     the blender with the hook and without, for firmware. Set CC, AR, CPU_FLAGS and OUT.
#                            VECTORS=NEON or HELIUM turns on LVGL's own vector code in both.

ROOT := $(abspath ..)
OUT ?= $(ROOT)/target/lvgl
LIBBLIT ?= $(OUT)/blit/lib/libblit.a
ifdef VERSION
MANIFEST := --manifest-path $(shell mkdir -p $(OUT) && sed 's/"=[0-9.]*"/"=$(VERSION)"/' Cargo.toml > $(OUT)/Cargo.toml && echo $(OUT)/Cargo.toml)
endif
CRATE := $(shell cargo metadata --quiet --format-version 1 $(or $(MANIFEST),--locked) | grep -o '"[^"]*lightvgl-sys-[^"]*/Cargo.toml"' | tr -d '"')
LVGL := $(dir $(CRATE))vendor/lvgl

OPTIONS := LV_CONF_SKIP LV_BUILD_DEMOS=1 LV_USE_DEMO_WIDGETS=1 LV_MEM_SIZE=4194304
ifdef VECTORS
OPTIONS += LV_USE_DRAW_SW_ASM=LV_DRAW_SW_ASM_$(VECTORS) LV_USE_NATIVE_HELIUM_ASM=1
INCLUDE_HOOK := '-DLV_DRAW_SW_$(VECTORS)_CUSTOM_INCLUDE="blit_lvgl.h"'
else
INCLUDE_HOOK := -DLV_USE_DRAW_SW_ASM=LV_DRAW_SW_ASM_CUSTOM '-DLV_DRAW_SW_ASM_CUSTOM_INCLUDE="blit_lvgl.h"'
endif
VECTOR_CODE_NEON := src/draw/sw/blend/neon/lv_draw_sw_blend_neon_to_rgb565 src/draw/sw/blend/neon/lv_draw_sw_blend_neon_to_rgb888
VECTOR_CODE_HELIUM := src/draw/sw/blend/helium/lv_blend_helium
FLAGS := -O2 -ffunction-sections -fdata-sections $(CPU_FLAGS) $(OPTIONS:%=-D%) -I$(LVGL) -I$(ROOT)/include -I$(ROOT)/crates/blit-c/include
DISPLAYS := $(patsubst $(LVGL)/src/draw/sw/blend/lv_draw_sw_blend_to_%.c,%,$(wildcard $(LVGL)/src/draw/sw/blend/*_to_rgb*.c))
BLENDERS := $(DISPLAYS:%=lv_draw_sw_blend_to_%)
ENTRIES := $(foreach what,color image,$(DISPLAYS:%=lv_draw_sw_blend_$(what)_to_%))
# A second copy of the blender has the hook, under other names, so that one program holds both.
HOOK := $(INCLUDE_HOOK) $(foreach name,$(ENTRIES),-D$(name)=hooked_$(name))

WRAP := -Wl,--wrap=
BLENDER := $(BLENDERS:%=src/draw/sw/blend/%) src/misc/lv_color src/stdlib/builtin/lv_string_builtin $(if $(filter %swapped,$(DISPLAYS)),src/draw/sw/lv_draw_sw_utils) $(VECTOR_CODE_$(VECTORS))
HOOKED := $(BLENDERS:%=$(OUT)/hooked/%.o)
EVERYTHING := $(patsubst $(LVGL)/%.c,$(OUT)/%.o,$(shell find $(LVGL)/src $(wildcard $(LVGL)/demos/widgets $(LVGL)/demos/lv_demos.c) -name '*.c'))

.PHONY: plugin demo compare archive version
plugin: $(OUT)/liblvgl.so
version:
	@sed -nE 's/#define LVGL_VERSION_(MAJOR|MINOR|PATCH) +//p' $(LVGL)/lv_version.h | paste -sd.
compare: $(OUT)/compare
	@$<
archive: $(OUT)/liblvgl.a
demo: $(OUT)/demo
	cd $(OUT) && ./demo

$(OUT)/liblvgl.so: peer.c
	@mkdir -p $(@D)
	@$(CC) $(FLAGS) -shared -fPIC -fvisibility=hidden -Wl,--gc-sections $< $(BLENDER:%=$(LVGL)/%.c) -o $@

$(OUT)/liblvgl.a: $(OUT)/peer.o $(OUT)/hooked/peer.o $(BLENDER:%=$(OUT)/%.o) $(HOOKED)
	@rm -f $@ && $(AR) qcs $@ $^

$(OUT)/demo: demo.c $(EVERYTHING) $(HOOKED) $(LIBBLIT)
	@$(CC) $(FLAGS) -Wall -Wextra -Werror $^ $(patsubst %,$(WRAP)%,$(filter-out %888,$(ENTRIES))) -Wl,--gc-sections -lm -o $@

$(OUT)/compare: compare.c $(BLENDER:%=$(OUT)/%.o) $(BLENDERS:%=$(OUT)/counted/%.o) $(LIBBLIT)
	@$(CC) $(FLAGS) -Wall -Wextra -Werror $^ -Wl,--gc-sections -o $@

$(OUT)/blit/lib/libblit.a:
	@$(ROOT)/crates/blit-c/build $(OUT)/blit

$(OUT)/counted/%.o: $(LVGL)/src/draw/sw/blend/%.c $(ROOT)/crates/blit-c/include/blit_lvgl.h
	@mkdir -p $(@D)
	@$(CC) $(FLAGS) $(HOOK) '-DLV_BLIT_DREW(call)=({ extern int blends_hooked; (call) == BLIT_OK && ++blends_hooked; })' -c $< -o $@

$(OUT)/peer.o: peer.c
	@mkdir -p $(@D)
	@$(CC) $(FLAGS) -DFOR_FIRMWARE '-DNAME(job)=lvgl_##job' -c $< -o $@

$(OUT)/hooked/peer.o: peer.c
	@mkdir -p $(@D)
	@$(CC) $(FLAGS) $(HOOK) -DFOR_FIRMWARE '-DNAME(job)=hooked_##job' -c $< -o $@

$(OUT)/hooked/%.o: $(LVGL)/src/draw/sw/blend/%.c $(ROOT)/crates/blit-c/include/blit_lvgl.h
	@mkdir -p $(@D)
	@$(CC) $(FLAGS) $(HOOK) -c $< -o $@

$(OUT)/%.o: $(LVGL)/%.c
	@mkdir -p $(@D)
	@$(CC) $(FLAGS) -c $< -o $@

$(OUT)/%.o: $(LVGL)/%.S
	@mkdir -p $(@D)
	@$(CC) $(FLAGS) -c $< -o $@
