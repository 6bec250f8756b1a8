# A thin front for CMake. Each target first installs the Debian packages that it lacks.
BUILD ?= build
JOBS ?= $(shell nproc)
CLANG ?= clang
PREFIX ?= /usr/local
CONFIGURE = CC=$(CLANG) cmake -B $(BUILD) -G Ninja --log-level=WARNING $(CMAKE_FLAGS)

.PHONY: all install package demo test bench lint clean

all:
	scripts/setup build
	$(CONFIGURE)
	cmake --build $(BUILD) -j $(JOBS)

# Some shells leave the ~ of PREFIX=~/folder alone.
install: all
	DESTDIR="$(DESTDIR)" cmake --install $(BUILD) --prefix "$(patsubst ~/%,$(HOME)/%,$(PREFIX))"

package: all
	scripts/setup package
	cd $(BUILD) && cpack

demo:
	scripts/setup build
	$(CONFIGURE)
	cmake --build $(BUILD) -j $(JOBS) --target demo

test:
	scripts/setup build test package
	$(CONFIGURE) -DQUINCE_TESTS=ON
	cmake --build $(BUILD) -j $(JOBS)
	ctest --test-dir $(BUILD) -j $(JOBS) --output-on-failure --no-tests=error --timeout 900

bench: all
	scripts/setup bench
	python3 bench/run.py --build $(BUILD)
	python3 bench/work.py --build $(BUILD)
	python3 bench/foundation.py --build $(BUILD)
	python3 bench/dispatch.py --build $(BUILD)
	python3 bench/xctest.py --build $(BUILD)
	python3 bench/tool.py --build $(BUILD)
	python3 bench/link_map.py --build $(BUILD)
	python3 bench/swizzles.py --build $(BUILD)

lint:
	scripts/setup build test lint
	$(CONFIGURE) # It lays out Foundation's headers.
	BUILD=$(BUILD) scripts/lint

clean:
	rm -rf $(BUILD)
