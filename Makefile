# docs/contributing-tools.md describes these targets.
.PHONY: run test lint

# Homebrew's libraries are not on the linker's path.
ifeq ($(shell uname),Darwin)
export LIBRARY_PATH := $(shell brew --prefix 2>/dev/null)/lib$(if $(LIBRARY_PATH),:$(LIBRARY_PATH))
endif

TARGET := $(or $(CARGO_TARGET_DIR),target)
HAS_DISPLAY := $(DISPLAY)$(WAYLAND_DISPLAY)$(filter-out Linux %BSD,$(shell uname))
BALL := cargo run --locked -- run scripts/bouncing_ball.lua

run:
	@tools/system-packages build
ifneq ($(HAS_DISPLAY),)
	$(BALL)
else
	$(BALL) --headless --auto-quit-ms 3000 --screenshot "$(TARGET)/bouncing_ball.png"
	@echo "There is no display, so the ball ran for three seconds headless. Its screenshot is $(TARGET)/bouncing_ball.png"
endif

# The ignored tests are those that need GAMEHOST_TEST_DATA.
test:
	@tools/system-packages build test
	cargo test --locked $(if $(GAMEHOST_TEST_DATA),-- --include-ignored)

lint:
	cargo fmt --all --check
	cargo clippy --workspace --all-targets --locked -- -D warnings
