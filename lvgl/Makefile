# Builds what needs LVGL's source. LVGL itself is never changed.
#
#   make -C lvgl plugin      plug-ins for `blitbench run --plugin`: LVGL 9.6's blender, 9.5's, and our C library
#   make -C lvgl -j traces   records frames of the widgets demo, as target/lvgl/*.trace
#   make -C lvgl -j demo     the widgets demo with the hook and without: it compares and times the two
#   make -C lvgl compare     each hooked blend against LVGL's own. VERSION=9.2.2, 9.3.0, 9.4.0 or 9.5.5 takes an older LVGL.
#   make -C lvgl archive     the blender with the hook and without, for firmware. Set CC, AR, CPU_FLAGS, OUT and PREFIX.
#                            VECTORS=NEON or HELIUM turns on LVGL's own vector code in both.

ROOT := $(abspath ..)
OUT ?= $(ROOT)/target/lvgl
LIBBLIT ?= $(OUT)/blit/lib/libblit.a
# Only 9.5 comes with its demos.
DEMO_VERSION := 9.5.5
ifneq ($(filter demo traces,$(MAKECMDGOALS)),)
VERSION := $(DEMO_VERSION)
endif
VERSION ?= 9.6.0
OBJECTS := $(OUT)/$(VERSION)
ifeq ($(filter 9.6.0 $(DEMO_VERSION),$(VERSION)),)
MANIFEST := --manifest-path $(shell mkdir -p $(OBJECTS) && sed 's/"=$(DEMO_VERSION)"/"=$(VERSION)"/' Cargo.toml > $(OBJECTS)/Cargo.toml && echo $(OBJECTS)/Cargo.toml)
endif
crate = $(dir $(shell cargo metadata --quiet --format-version 1 $(or $(MANIFEST),--locked) | grep -o '"[^"]*/$(1)-[^"/]*/Cargo.toml"' | tr -d '"'))
LVGL := $(if $(filter 9.6.0,$(VERSION)),$(call crate,lvgl-rust-sys)lvgl,$(call crate,lightvgl-sys)vendor/lvgl)

OPTIONS := LV_CONF_SKIP LV_MEM_SIZE=4194304 $(if $(filter $(DEMO_VERSION),$(VERSION)),LV_BUILD_DEMOS=1 LV_USE_DEMO_WIDGETS=1)
ifdef VECTORS
OPTIONS += LV_USE_DRAW_SW_ASM=LV_DRAW_SW_ASM_$(VECTORS) LV_USE_NATIVE_HELIUM_ASM=1
INCLUDE_HOOK := '-DLV_DRAW_SW_$(VECTORS)_CUSTOM_INCLUDE="blit_lvgl.h"'
else
INCLUDE_HOOK := -DLV_USE_DRAW_SW_ASM=LV_DRAW_SW_ASM_CUSTOM '-DLV_DRAW_SW_ASM_CUSTOM_INCLUDE="blit_lvgl.h"'
endif
ifeq ($(VERSION) $(VECTORS),9.6.0 HELIUM)
PRELUDE := -include helium.h
endif
VECTOR_CODE_NEON := src/draw/sw/blend/neon/lv_draw_sw_blend_neon_to_rgb565 src/draw/sw/blend/neon/lv_draw_sw_blend_neon_to_rgb888
VECTOR_CODE_HELIUM := src/draw/sw/blend/helium/lv_blend_helium
FLAGS := -O2 -ffunction-sections -fdata-sections $(CPU_FLAGS) $(PRELUDE) $(OPTIONS:%=-D%) -I$(LVGL) -I$(ROOT)/include -I$(ROOT)/crates/blit-c/include
HEADERS := $(wildcard $(ROOT)/crates/blit-c/include/*.h $(ROOT)/include/*.h)
DISPLAYS := $(patsubst $(LVGL)/src/draw/sw/blend/lv_draw_sw_blend_to_%.c,%,$(wildcard $(LVGL)/src/draw/sw/blend/*_to_rgb*.c))
BLENDERS := $(DISPLAYS:%=src/draw/sw/blend/lv_draw_sw_blend_to_%)
ENTRIES := $(foreach what,color image,$(DISPLAYS:%=lv_draw_sw_blend_$(what)_to_%))
# The file that rotates has moved twice.
ROTATOR := $(patsubst $(LVGL)/%.c,%,$(firstword $(wildcard $(addprefix $(LVGL)/src/draw/,lv_draw_utils.c sw/lv_draw_sw_utils.c sw/lv_draw_sw.c))))
# A second copy of the blender has the hook, under other names, so that one program holds both.
HOOK := $(INCLUDE_HOOK) $(foreach name,$(ENTRIES) lv_draw$(if $(filter 9.6.0,$(VERSION)),,_sw)_rotate,-D$(name)=hooked_$(name))
# That file has more functions, of which the two copies need only one.
SECOND_COPY := -Wl,--allow-multiple-definition

WRAP := -Wl,--wrap=
BLENDER := $(BLENDERS) src/misc/lv_color src/stdlib/builtin/lv_string_builtin $(ROTATOR) $(VECTOR_CODE_$(VECTORS))
EVERYTHING := $(patsubst $(LVGL)/%.c,$(OBJECTS)/%.o,$(shell find $(LVGL)/src $(wildcard $(LVGL)/demos/widgets $(LVGL)/demos/lv_demos.c) -name '*.c'))
PREFIX ?= lvgl

.PHONY: plugin traces demo compare archive FORCE
# Each names its version, since another goal may have set that.
plugin: $(OUT)/libblit-c.so
	@$(MAKE) --no-print-directory VERSION=9.6.0 $(OUT)/liblvgl.so
	@$(MAKE) --no-print-directory VERSION=$(DEMO_VERSION) $(OUT)/liblvgl-9_5.so
compare: $(OBJECTS)/compare
	@$<
archive: $(OBJECTS)/blender.o
demo: $(OBJECTS)/demo
	cd $(OUT) && $<
traces: $(OBJECTS)/record
	cd $(OUT) && $<

$(OUT)/liblvgl.so $(OUT)/liblvgl-9_5.so: peer.c $(HEADERS)
	@mkdir -p $(@D)
	@$(CC) $(FLAGS) -shared -fPIC -fvisibility=hidden -Wl,--gc-sections $< $(BLENDER:%=$(LVGL)/%.c) -o $@

$(OUT)/libblit-c.so: $(ROOT)/crates/blit-c/plugin.c $(LIBBLIT)
	@$(CC) $(FLAGS) -shared -fPIC -Wl,--gc-sections,--exclude-libs=ALL $^ -o $@

# Only the plug-in's functions stay global, so that one firmware holds two versions.
$(OBJECTS)/blender.o: $(OBJECTS)/peer.o $(OBJECTS)/hooked/peer.o $(BLENDER:%=$(OBJECTS)/%.o) $(patsubst %,$(OBJECTS)/hooked/%.o,$(BLENDERS) $(ROTATOR))
	@$(CC) $(CPU_FLAGS) $(SECOND_COPY) -nostdlib -r -Wl,--unique,-z,noexecstack $^ -o $@
	@$(CC:gcc=objcopy) --wildcard --keep-global-symbol='$(PREFIX)_*' $@

$(OBJECTS)/demo: demo.c $(EVERYTHING) $(BLENDERS:%=$(OBJECTS)/hooked/%.o) $(LIBBLIT)
	@$(CC) $(FLAGS) -Wall -Wextra -Werror $^ $(patsubst %,$(WRAP)%,$(filter-out %888,$(ENTRIES))) -Wl,--gc-sections -lm -o $@

$(OBJECTS)/record: record.c $(filter-out $(BLENDERS:%=$(OBJECTS)/%.o),$(EVERYTHING)) $(BLENDERS:%=$(OBJECTS)/recording/%.o) $(OUT)/blit-record/lib/libblit.a
	@$(CC) $(FLAGS) -DBLIT_RECORD -Wall -Wextra -Werror $^ -Wl,--gc-sections -lm -o $@

$(OBJECTS)/compare: compare.c $(BLENDER:%=$(OBJECTS)/%.o) $(patsubst %,$(OBJECTS)/counted/%.o,$(BLENDERS) $(ROTATOR)) $(LIBBLIT)
	@$(CC) $(FLAGS) $(SECOND_COPY) -Wall -Wextra -Werror $^ -Wl,--gc-sections -o $@

$(OUT)/blit/lib/libblit.a: FORCE
	+@$(ROOT)/crates/blit-c/build $(OUT)/blit

$(OUT)/blit-record/lib/libblit.a: FORCE
	+@$(ROOT)/crates/blit-c/build --record $(OUT)/blit-record

$(OBJECTS)/peer.o: peer.c $(HEADERS)
	@mkdir -p $(@D)
	@$(CC) $(FLAGS) -DFOR_FIRMWARE '-DNAME(job)=$(PREFIX)_plain_##job' -c $< -o $@

$(OBJECTS)/hooked/peer.o: peer.c $(HEADERS)
	@mkdir -p $(@D)
	@$(CC) $(FLAGS) $(HOOK) -DFOR_FIRMWARE '-DNAME(job)=$(PREFIX)_hooked_##job' -c $< -o $@

$(OBJECTS)/hooked/%.o: $(LVGL)/%.c $(HEADERS)
	@mkdir -p $(@D)
	@$(CC) $(FLAGS) $(HOOK) -c $< -o $@

$(OBJECTS)/counted/%.o: $(LVGL)/%.c $(HEADERS)
	@mkdir -p $(@D)
	@$(CC) $(FLAGS) $(HOOK) '-DLV_BLIT_DREW(call)=({ extern int blends_hooked; (call) == BLIT_OK && ++blends_hooked; })' -c $< -o $@

$(OBJECTS)/recording/%.o: $(LVGL)/%.c $(HEADERS)
	@mkdir -p $(@D)
	@$(CC) $(FLAGS) $(INCLUDE_HOOK) -DBLIT_RECORD -c $< -o $@

$(OBJECTS)/%.o: $(LVGL)/%.c
	@mkdir -p $(@D)
	@$(CC) $(FLAGS) -c $< -o $@

$(OBJECTS)/%.o: $(LVGL)/%.S
	@mkdir -p $(@D)
	@$(CC) $(FLAGS) -c $< -o $@
