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

bench:
	$(WITH_CC65) $(CARGO) run --locked --release --package cartwright-bench -- $(ONLY)
