CARGO ?= cargo
ROM := target/emberkeep.nes

WITH_CC65 := scripts/with-tools cc65 --
WITH_CC65_AND_CORE := scripts/with-tools cc65 nestopia --
CARTWRIGHT := $(WITH_CC65) $(CARGO) run --locked --bin cartwright --

.PHONY: rom play test test-full bench

# Cargo and cartwright know what is out of date, so every target always runs.
rom:
	$(CARTWRIGHT) build -o $(ROM)

play:
	$(CARTWRIGHT) run -o $(ROM)

test:
	$(WITH_CC65_AND_CORE) $(CARGO) test --locked --no-fail-fast

test-full:
	$(WITH_CC65_AND_CORE) $(CARGO) test --locked --no-fail-fast -- --include-ignored

# ONLY picks some of these, as in `make bench ONLY=cycles`.
ONLY ?= cycles statements objects boards opcodes music worlds bodies build speed art
RELEASE := --locked --release

bench:
	$(CARGO) build $(RELEASE) --bin cartwright --bin cartwright-bench
	$(if $(filter-out art,$(ONLY)),$(WITH_CC65) $(CARGO) run $(RELEASE) --bin cartwright-bench -- $(filter-out art,$(ONLY)))
	$(if $(filter art,$(ONLY)),$(CARGO) run $(RELEASE) --package cartwright-art --example bench)
