# `make run` and `make test` each install whatever they need besides Swift.

PREFIX ?= /usr/local
BINARY := .build/release/kuchi
PAINTER := $(BINARY)-painter
PRODUCTS := kuchi kuchi-painter $(if $(filter bench,$(MAKECMDGOALS)),simulate handwriting)
STROKES := .build/share/kuchi
# Debug information takes a good part of the build, and `make install` strips it. `DEBUG_INFO=dwarf` keeps it, to profile.
DEBUG_INFO ?= none
IS_MAC := $(filter Darwin,$(shell uname -s))
# Swift's runtime and the C++ runtime under it are copied in, and nothing is exported: looking their symbols up would take
# a fifth of a launch. Swift always asks for -lstdc++, so the linker is shown a folder that has only the static one.
RUNTIME := $(abspath .build/runtime)
STATIC := --static-swift-stdlib -Xlinker -L$(RUNTIME) -Xlinker --no-export-dynamic
# More jobs than cores lets the longest chain of modules start at once, where SwiftPM would leave it for last.
RELEASE := -c release --jobs 8 $(if $(IS_MAC),,$(STATIC)) --disable-local-rpath -debug-info-format $(DEBUG_INFO)
# The commits that count as releases, whose libraries and scripts must keep working.
RELEASES := e18f07f 53e606d
PACKAGE_FLAGS := $(abspath .build/pkgconfig)
export PKG_CONFIG_PATH := $(PACKAGE_FLAGS):$(PKG_CONFIG_PATH)
VENV := .build/venv
PYTHON := $(VENV)/bin/python
CONFORM := PYTHONPATH=Tests/Benchmarks $(PYTHON) Tests/Conformance
SWIFT_FILES := Package.swift Sources Tests
PYTHON_FILES := Sources Tests
ANKI := anki==26.9.3
RUFF := ruff==0.17.8

LIBRARIES := libarchive-dev libexpat1-dev libfribidi-dev libgumbo-dev libjansson-dev libmd-dev libmd4c-dev \
	libncurses-dev libpcre2-dev libsqlite3-dev libutf8proc-dev libxxhash-dev libyaml-dev zlib1g-dev pkgconf libpango1.0-dev libgdk-pixbuf-2.0-dev \
	libfontconfig-dev
# What the painter uses if it is there: the loaders for WebP and SVG, and fonts.
PAINTING := webp-pixbuf-loader librsvg2-common fonts-noto-core fonts-noto-cjk fonts-noto-color-emoji fonts-lmodern \
	fonts-dejavu-core
TESTING := libvterm-dev ncurses-term python3-venv tzdata tmux libmecab2 mecab-ipadic-utf8 tesseract-ocr
DICTIONARIES := edict libmecab2 mecab-ipadic-utf8 trans-de-en
FILMING := xvfb xterm xdotool imagemagick gifsicle kitty libgl1-mesa-dri

# The same from Homebrew, which is untested. macOS has its own SQLite, expat and zlib, and fonts.
BREW_LIBRARIES := libarchive fribidi gumbo-parser jansson libmd md4c ncurses pcre2 utf8proc xxhash libyaml pkgconf pango \
	gdk-pixbuf librsvg webp-pixbuf-loader
BREW_TESTING := libvterm python tmux mecab mecab-ipadic tesseract
ifneq ($(IS_MAC),)
# The system's curses is too old, so the kegs that Homebrew keeps aside come first.
KEGS := $(addprefix $(shell brew --prefix),/opt/ncurses /opt/libarchive /opt/libmd /)
export CPATH := $(subst $() ,:,$(addsuffix /include,$(KEGS)))
export LIBRARY_PATH := $(subst $() ,:,$(addsuffix /lib,$(KEGS)))
endif

# Installs those of the Debian packages in $(1), or the formulae in $(2), that are missing, saying so first. Elsewhere it
# only names them.
define need
@if command -v apt-get >/dev/null && command -v dpkg-query >/dev/null; then \
	missing=$$(for name in $(1); do \
		dpkg-query -W -f='$${Status}\n' $$name 2>/dev/null | grep -q 'ok installed' || printf '%s ' $$name; done); \
	if [ -n "$$missing" ]; then \
		echo "Installing the Debian packages that kuchi needs: $$missing"; \
		apt="$$([ "$$(id -u)" = 0 ] || echo sudo) env DEBIAN_FRONTEND=noninteractive apt-get -qq"; \
		{ $$apt update || true; } && $$apt install -y --no-install-recommends $$missing >/dev/null; \
	fi; \
elif [ -n "$(2)" ] && command -v brew >/dev/null; then \
	missing=$$(for name in $(2); do [ -d "$$(brew --prefix)/opt/$$name" ] || printf '%s ' $$name; done); \
	if [ -n "$$missing" ]; then echo "Installing the formulae that kuchi needs: $$missing"; brew install $$missing; fi; \
else echo "If this fails, install your system's equivalents of these Debian packages: $(1)"; fi
endef

.PHONY: run build test test-module lint format bench check-anki check-cards check-decks check-pixels check-release fuzz \
	soak recording install uninstall dist check-dist clean strokes libraries dictionaries tools anki

run: build
	@$(BINARY) $(ARGS)

# kuchi looks for its strokes in ../share/kuchi. The link serves the debug build too.
build: libraries
	@$(if $(IS_MAC),:,mkdir -p $(RUNTIME) && ln -sf "$$(clang -print-file-name=libstdc++.a)" $(RUNTIME))
	KUCHI_TARGETS="$(PRODUCTS)" swift build $(RELEASE)
	@ln -sfn ../share .build/release/../share
	@$(MAKE) -s strokes || echo "KanjiVG's strokes could not be fetched. kuchi works without them, but for writing; 'make strokes' tries again."

strokes: $(STROKES)/strokes

$(STROKES)/strokes: Sources/StrokePacker/pack.py Sources/StrokePacker/requirements.txt
	$(call need,python3-venv,python)
	@$(PYTHON) -m pip --version >/dev/null 2>&1 || python3 -m venv --clear $(VENV)
	@echo "Fetching KanjiVG's strokes with pip."
	@rm -rf .build/kanjivg
	$(PYTHON) -m pip download --quiet --disable-pip-version-check --retries 1 --timeout 10 --no-deps --only-binary :all: \
		--require-hashes --requirement Sources/StrokePacker/requirements.txt --dest .build/kanjivg
	$(PYTHON) Sources/StrokePacker/pack.py .build/kanjivg/*.whl $(STROKES)
	@rm -rf .build/kanjivg

# The tests that go through a pty drive the release binary.
test: lint build anki
	KUCHI_BINARY=$(abspath $(BINARY)) swift test
	$(CONFORM)/check_twin.py $(BINARY) 0 4
	$(CONFORM)/check_link.py $(BINARY) 1 1
	$(CONFORM)/check_masks.py $(BINARY) 0 3

# One module's tests, with a debug build of only what they need: make test-module MODULE=Learning
test-module: libraries tools strokes
	@test -d Tests/$(MODULE)Tests || { echo "MODULE must be one of: $$(ls Tests | sed -n 's/Tests$$//p' | xargs)"; exit 2; }
	@folder=$$(dirname $$(swift build --scratch-path .build/module --show-bin-path)); mkdir -p $$folder; ln -sfn ../../share $$folder/share
	KUCHI_TARGETS=$(MODULE)Tests swift test --scratch-path .build/module $(ARGS)

lint: tools
	swift format lint --strict --recursive --parallel $(SWIFT_FILES)
	@! grep -rnE 'import (Libc|CSystem|Glibc|Darwin|Foundation)' Sources --include='*.swift' --exclude-dir=Platform \
		--exclude-dir=Libc || { echo "Only Platform may import the system's libraries."; exit 1; }
	$(VENV)/bin/ruff check $(PYTHON_FILES)
	$(VENV)/bin/ruff format --check $(PYTHON_FILES)

format: tools
	swift format --in-place --recursive --parallel $(SWIFT_FILES)
	$(VENV)/bin/ruff format $(PYTHON_FILES)

# A real learner's reviews, which are not ours to keep. docs/performance.md says where to get them.
export REVIEW_LOG ?= ../shared/fsrs/review_log.csv

bench: build anki dictionaries
	$(if $(filter-out planning,$(or $(ARGS),all)),$(PYTHON) Tests/Benchmarks/bench.py $(BINARY) $(ARGS))
	$(if $(filter planning,$(or $(ARGS),planning)),.build/release/simulate)

soak: build tools
	$(PYTHON) Tests/Benchmarks/soak.py $(BINARY) $(ARGS)

# From a first seed, so many: make check-anki SEEDS="0 200"
check-anki: build anki
	$(CONFORM)/check_anki.py $(BINARY) $(ARGS)
	$(CONFORM)/check_twin.py $(BINARY) $(SEEDS)
	$(CONFORM)/check_link.py $(BINARY) $(SEEDS)
	$(CONFORM)/check_masks.py $(BINARY) $(SEEDS)

# With packages of your own: make check-cards ARGS="one.apkg two.apkg"
check-cards: build anki
	$(CONFORM)/check_cards.py $(BINARY) $(or $(ARGS),Tests/Fixtures/*.apkg)

# libcsv-dev and libstb-dev are for building the released commits.
check-release: build anki
	$(call need,libcsv-dev libstb-dev)
	$(CONFORM)/check_release.py $(BINARY) $(RELEASES)

check-decks: tools
	$(call need,edict kanjidic)
	$(PYTHON) Tests/Conformance/check_japanese.py
	$(PYTHON) Tests/Conformance/check_teaching.py

fuzz: libraries
	Tests/Fuzzing/run $(ARGS)

# In real kitty, xterm, Konsole, tmux and zellij. The screenshots stay in .build/screenshots. Debian 13's kitty runs in a
# root of its own, so that part must run as root.
check-pixels: build tools
	$(call need,$(FILMING) konsole debootstrap)
	$(PYTHON) Tests/Recording/check_pixels.py $(BINARY) .build/screenshots $(ARGS)

recording: build tools
	$(call need,$(FILMING))
	$(PYTHON) Tests/Recording/record.py $(BINARY) docs

SHARE = $(DESTDIR)$(PREFIX)/share
INSTALLED = man:$(SHARE)/man/man1/kuchi.1 bash:$(SHARE)/bash-completion/completions/kuchi \
	zsh:$(SHARE)/zsh/$(ZSH_FOLDER)/_kuchi fish:$(SHARE)/fish/vendor_completions.d/kuchi.fish
ZSH_FOLDER = $(if $(filter /usr,$(PREFIX)),vendor-completions,site-functions)

install: build
	mkdir -p $(DESTDIR)$(PREFIX)/bin
	install -s -m 755 $(BINARY) $(PAINTER) $(DESTDIR)$(PREFIX)/bin
	@if [ -f $(STROKES)/strokes ]; then \
		mkdir -p $(SHARE)/kuchi && install -m 644 $(STROKES)/strokes $(STROKES)/strokes.copyright $(SHARE)/kuchi; fi
	@set -e; for entry in $(INSTALLED); do \
		file=$${entry#*:}; echo "$$file"; mkdir -p "$$(dirname "$$file")"; \
		$(BINARY) --generate $${entry%%:*} >"$$file"; chmod 644 "$$file"; done
	@echo "Cards look their best with these packages, or their like: $(PAINTING)"

uninstall:
	rm -f $(DESTDIR)$(PREFIX)/bin/kuchi $(DESTDIR)$(PREFIX)/bin/kuchi-painter $(foreach entry,$(INSTALLED),$(word 2,$(subst :, ,$(entry))))
	rm -f $(SHARE)/kuchi/strokes $(SHARE)/kuchi/strokes.copyright
	@rmdir $(SHARE)/kuchi 2>/dev/null || true

DIST := $(abspath .build/dist)

# dpkg-shlibdeps works the dependencies out from the binary, and wants a debian/control beside it to do so.
# It cannot see libarchive, which is loaded on first use. kuchi runs without what only its painter needs.
# The libraries that are linked in bring their notices.
dist: build strokes
	$(call need,dpkg-dev)
	rm -rf $(DIST) && mkdir -p $(DIST)/debian $(DIST)/deb/DEBIAN && touch $(DIST)/debian/control
	$(MAKE) -o build install DESTDIR=$(DIST)/deb PREFIX=/usr
	gzip -9n $(DIST)/deb/usr/share/man/man1/kuchi.1
	mkdir -p $(DIST)/deb/usr/share/doc/kuchi && cp -r README.md docs $(DIST)/deb/usr/share/doc/kuchi
	for name in gumbo md ncurses pcre2 utf8proc xxhash; do cp -L /usr/share/doc/lib$$name-dev/copyright $(DIST)/deb/usr/share/doc/kuchi/copyright.$$name; done
	set -e; version=$$($(BINARY) --version | cut -d' ' -f2); name=kuchi-$$version-$$(uname -s | tr A-Z a-z)-$$(uname -m); \
	$(MAKE) -o build install DESTDIR=$(DIST)/$$name PREFIX=; cd $(DIST); cp -r deb/usr/share/doc/kuchi/* $$name; \
	depends=$$(dpkg-shlibdeps -O deb/usr/bin/kuchi | cut -d= -f2-); test -n "$$depends"; \
	painting=$$(dpkg-shlibdeps -O deb/usr/bin/kuchi-painter | cut -d= -f2-)$$(printf ', %s' $(PAINTING)); \
	printf '%s\n' "Package: kuchi" "Version: $$version" "Architecture: $$(dpkg --print-architecture)" \
		"Maintainer: kuchi maintainers" "Section: education" "Priority: optional" "Depends: $$depends, libarchive13" \
		"Recommends: $$painting" "Suggests: espeak-ng, mpv, xdg-utils, tesseract-ocr, xclip | wl-clipboard$$(printf ', %s' $(DICTIONARIES))" "Installed-Size: $$(du -ks deb/usr | cut -f1)" \
		"Description: flashcards that you swipe, in the terminal" >deb/DEBIAN/control; \
	echo "$$depends, libarchive13" | sed 's/ ([^)]*)//g; s/,//g' >$$name/required-packages; \
	echo "$$painting" | sed 's/ ([^)]*)//g; s/,//g' >$$name/painter-packages; \
	tar --owner=0 --group=0 -czf $$name.tar.gz $$name; \
	dpkg-deb --root-owner-group --build deb .; rm -rf deb debian $$name; ls $(DIST)/*

# ARGS may name some of its parts: bookworm, trixie, source.
check-dist: dist tools
	$(call need,debootstrap)
	$$([ "$$(id -u)" = 0 ] || echo sudo -E) env PATH="$$PATH" PYTHONPATH=Tests/Benchmarks \
		$(PYTHON) Tests/Conformance/check_dist.py $(DIST) $(ARGS)

clean:
	rm -rf .build

# SwiftPM drops the -pthread among GLib's flags with a warning at every build, so it is given the flags without that.
libraries:
	$(call need,$(LIBRARIES) $(PAINTING),$(BREW_LIBRARIES))
	@mkdir -p $(PACKAGE_FLAGS); rm -f $(PACKAGE_FLAGS)/*.pc; for name in pangocairo gdk-pixbuf-2.0; do \
		cflags=$$(pkg-config --cflags-only-I $$name) && libs=$$(pkg-config --libs-only-L --libs-only-l $$name) && \
		printf '%s\n' "Name: $$name" "Description: $$name" "Version: 0" "Cflags: $$cflags" "Libs: $$libs" \
			>$(PACKAGE_FLAGS)/$$name.pc || exit; done

dictionaries:
	$(call need,$(DICTIONARIES))

tools:
	$(call need,$(TESTING),$(BREW_TESTING))
	@test -x $(PYTHON) || python3 -m venv $(VENV)
	@test -x $(VENV)/bin/ruff || $(PYTHON) -m pip install --quiet --disable-pip-version-check $(RUFF)

anki: tools
	$(call need,libfaketime,libfaketime)
	@$(PYTHON) -c 'import anki' 2>/dev/null || $(PYTHON) -m pip install --quiet --disable-pip-version-check $(ANKI)
