; The console's registers.

PPUCTRL   = $2000
PPUMASK   = $2001
PPUSTATUS = $2002
OAMADDR   = $2003
PPUSCROLL = $2005
PPUADDR   = $2006
PPUDATA   = $2007
DMC_FREQ  = $4010
OAMDMA    = $4014
APU_CHANNELS = $4015
JOY1      = $4016
JOY2      = $4017
APU_FRAME = $4017

RENDERING_ON = %00011110        ; both layers, the left 8 pixels included

NAMETABLE  = $2000
ATTRIBUTES = $23C0
PALETTES   = $3F00
BLACK      = $0F
FORBIDDEN_BLACK = $0D           ; darker than black: some TVs take it for sync
