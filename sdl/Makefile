# Builds the libraries for LD_PRELOAD, for each of SDL 1.2 and 2 whose headers are installed.
#
#   make -C sdl            target/sdl/libblit-sdl1.so and libblit-sdl2.so
#   make -C sdl record     the same two in target/sdl/record, which also record a frame
#   make -C sdl compare    random calls with the library and without. SDL3=FOLDER adds blit_sdl.h on the SDL 3 that is there.
#
# For another CPU, set RUST_TARGET and CROSS_COMPILE, and give PKG_CONFIG the device's SDL. FORMATS names the formats to draw on.

ROOT := $(abspath ..)
OUT ?= $(ROOT)/target/sdl
LIBBLIT ?= $(OUT)/blit/lib/libblit.a
RECORDER ?= $(OUT)/blit-record/lib/libblit.a
FORMATS ?= all-formats
PKG_CONFIG ?= pkg-config
CC := $(CROSS_COMPILE)$(if $(CROSS_COMPILE),gcc,$(CC))
FLAGS := -O2 -Wall -Wextra -pthread -I$(ROOT)/crates/blit-c/include $(CFLAGS)
SHARED := -shared -fPIC -Wl,--gc-sections,--exclude-libs=ALL
SOURCES := preload.c $(wildcard *.h) $(ROOT)/crates/blit-c/include/blit.h
BUILD := CROSS_COMPILE=$(CROSS_COMPILE) $(ROOT)/crates/blit-c/build $(RUST_TARGET:%=--target %)

PACKAGE_1 := sdl
PACKAGE_2 := sdl2
VERSIONS := $(foreach version,1 2,$(shell $(PKG_CONFIG) --exists $(PACKAGE_$(version)) && echo $(version)))
ifeq ($(strip $(VERSIONS)),)
$(error pkg-config finds no SDL. On Debian, install libsdl1.2-dev or libsdl2-dev)
endif
$(foreach version,$(filter-out $(VERSIONS),1 2),$(info pkg-config finds no $(PACKAGE_$(version)), so libblit-sdl$(version).so is not built.))
SDL_CFLAGS = $(shell $(PKG_CONFIG) --cflags $(PACKAGE_$*))
SDL_LIBS = $(shell $(PKG_CONFIG) --libs $(PACKAGE_$*))

.PHONY: all record compare FORCE
.SECONDARY:
all: $(VERSIONS:%=$(OUT)/libblit-sdl%.so)
record: $(VERSIONS:%=$(OUT)/record/libblit-sdl%.so)
compare: $(VERSIONS:%=compare-%) $(if $(SDL3),$(OUT)/compare3)
	$(if $(SDL3),LD_LIBRARY_PATH=$(SDL3)/lib $(OUT)/compare3)

compare-%: $(OUT)/compare% $(OUT)/libblit-sdl%.so
	LD_PRELOAD=$(OUT)/libblit-sdl$*.so $<

$(OUT)/libblit-sdl%.so: $(SOURCES) $(LIBBLIT)
	@mkdir -p $(@D)
	@$(CC) $(FLAGS) $(SHARED) $(SDL_CFLAGS) $< $(LIBBLIT) $(SDL_LIBS) -ldl -o $@

$(OUT)/record/libblit-sdl%.so: $(SOURCES) $(RECORDER)
	@mkdir -p $(@D)
	@$(CC) $(FLAGS) -DBLIT_RECORD $(SHARED) $(SDL_CFLAGS) $< $(RECORDER) $(SDL_LIBS) -ldl -lm -o $@

$(OUT)/compare3: compare.c blit_sdl.h $(LIBBLIT)
	@$(CC) $(FLAGS) -I$(SDL3)/include -I$(SDL3)/include/SDL3 $< $(LIBBLIT) -L$(SDL3)/lib -lSDL3 -Wl,--gc-sections,-rpath-link,$(SDL3)/lib -o $@

$(OUT)/compare%: compare.c
	@mkdir -p $(@D)
	@$(CC) $(FLAGS) $(SDL_CFLAGS) $< $(SDL_LIBS) -ldl -o $@

$(OUT)/blit/lib/libblit.a: FORCE
	+@$(BUILD) --formats $(FORMATS) $(OUT)/blit

$(OUT)/blit-record/lib/libblit.a: FORCE
	+@$(BUILD) --record $(OUT)/blit-record
