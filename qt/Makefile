# `make -C qt` builds Qt's raster engine as a plug-in, target/qt/libqt.so. It needs Qt 6, which Debian has as qt6-base-dev.

ROOT := $(abspath ..)
OUT ?= $(ROOT)/target/qt

$(OUT)/libqt.so: peer.cpp $(ROOT)/include/blitbench.h
	@pkg-config --exists Qt6Gui || { echo 'It needs Qt 6, which Debian has as qt6-base-dev.' >&2; exit 2; }
	@mkdir -p $(@D)
	@$(CXX) -std=c++17 -O2 -Wall -Wextra $(CXXFLAGS) -shared -fPIC -fvisibility=hidden -I$(ROOT)/include $< $$(pkg-config --cflags --libs Qt6Gui) -o $@
