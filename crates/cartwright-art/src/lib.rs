//! Turns PNG art into NES palettes, tiles, screens and metasprites.
