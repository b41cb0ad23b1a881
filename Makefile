# docs/contributing-tools.md describes these targets.
.PHONY: run test test-protocols test-without-speed test-wine vsix lint lint-rust lint-lua lint-web lint-editors lint-python lint-licences lint-workflows type-check generate embed-check runtimes playground manual test-platforms bench-web bench soak fuzz dist wheel install-check

# Homebrew's libraries are not on the linker's path.
ifeq ($(shell uname),Darwin)
export LIBRARY_PATH := $(shell brew --prefix 2>/dev/null)/lib$(if $(LIBRARY_PATH),:$(LIBRARY_PATH))
endif

TARGET := $(or $(CARGO_TARGET_DIR),target)
HAS_DISPLAY := $(DISPLAY)$(WAYLAND_DISPLAY)$(filter-out Linux %BSD,$(shell uname))
CACHE := $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/gamehost
LUAU_CHECK := --locked --quiet --manifest-path tools/luau-check/Cargo.toml --target-dir "$(CACHE)/luau-check"
FUZZ_SECONDS := 120
BALL := cargo run --locked -- run scripts/bouncing_ball.lua

run:
	@tools/system-packages build
ifneq ($(HAS_DISPLAY),)
	$(BALL)
else
	$(BALL) --headless --auto-quit-ms 3000 --screenshot "$(TARGET)/bouncing_ball.png"
	@echo "There is no display, so the ball ran for three seconds headless. Its screenshot is $(TARGET)/bouncing_ball.png"
endif

# The ignored tests are those that need other people's files: GAMEHOST_TEST_DATA, and Debian's fonts.
test:
	@tools/system-packages build test $(if $(GAMEHOST_TEST_DATA),fonts)
	cargo test --locked $(if $(GAMEHOST_TEST_DATA),-- --include-ignored)

test-protocols:
	@tools/system-packages build
	cargo build --locked
	tools/test-protocols "$(TARGET)/debug/gamehost"

# The determinism tests with luau/patches/speed left out, and every game's worlds against the usual build's.
test-without-speed:
	@tools/system-packages build test
	tools/test-without-speed

# Wine has no Python.
NEED_PYTHON := the_python_client_drives_the_ball a_scripts_text_stays_text_in_junit_xml

# The suite built for Windows. TESTS is given to `cargo test`, as in TESTS="--test cli replays".
test-wine:
	@tools/system-packages test
	CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER="$(CURDIR)/tools/wine-runner" tools/with-wine \
		tools/cross x86_64-pc-windows-gnu test --locked --features bundled --no-fail-fast $(TESTS) -- $(NEED_PYTHON:%=--skip %)

lint: lint-rust lint-lua lint-web lint-editors lint-python lint-licences lint-workflows type-check

# Packed games carry a committed copy, which a new dependency makes stale.
lint-licences:
	@tools/system-packages test
	python3 tools/licences.py --check

lint-rust:
	cargo fmt --all --check
	cargo fmt --check --manifest-path tools/luau-check/Cargo.toml
	rustfmt --check --edition 2024 fuzz/src/lib.rs fuzz/fuzz_targets/*.rs
	cargo clippy --workspace --all-targets --features gamehost-web/browser --locked -- -D warnings

lint-lua:
	tools/lint-lua

lint-web:
	tools/npm-packages
	npm run --prefix web lint

lint-editors:
	tools/npm-packages editors/vscode
	npm run --prefix editors/vscode lint
	tools/npm-packages tests/protocols
	npm run --prefix tests/protocols lint

lint-python:
	tools/lint-python

lint-workflows:
	folder=$$(tools/fetch actionlint) && "$$folder/actionlint"

# The checker's own test plants a type error, so a checker that finds nothing cannot pass.
type-check:
	cargo test $(LUAU_CHECK)
	cargo run $(LUAU_CHECK) -- stdlib/luau/*.luau

generate:
	cargo run --locked --example generate
	python3 tools/licences.py

embed-check:
	tools/embed-check

# SYSTEMS picks some of: web windows.
runtimes:
	tools/runtimes - $(or $(SYSTEMS),web windows)

playground:
	tools/runtimes "$(TARGET)/runtimes" web playground
	tools/playground "$(TARGET)/runtimes" dist/playground

# The site, with the playground inside it.
manual:
	tools/runtimes "$(TARGET)/runtimes" web playground
	tools/playground "$(TARGET)/runtimes" dist/manual/playground
	tools/manual dist/manual

vsix:
	tools/npm-packages editors/vscode
	mkdir -p dist
	npm run --prefix editors/vscode vsix

# SYSTEMS picks some of: web firefox webkit windows arm together ibus.
test-platforms:
	tools/test-platforms $(or $(SYSTEMS),web firefox webkit windows arm together ibus)

bench-web:
	tools/test-platforms bench

# SECTIONS picks some of: frames crowd drawing launch reload pacing steps rhai objects physics sound growth history asking online relay tests.
bench:
	@tools/system-packages build test
	xvfb-run -a -s "-screen 0 1280x1024x24" cargo bench --locked --bench speed -- $(SECTIONS)

soak:
	@tools/system-packages build test
	cargo build --locked --release
	python3 tools/soak.py "$(TARGET)/release/gamehost"

fuzz:
	@tools/system-packages build
	tools/fuzz $(FUZZ_SECONDS) $(FUZZ_TARGETS)

dist:
	tools/dist archive wheel

wheel:
	tools/dist wheel

# PARTS picks some of: wheel archive windows source crates.
install-check:
	tools/install-check $(or $(PARTS),wheel archive $(if $(filter Linux,$(shell uname)),windows) source crates)
