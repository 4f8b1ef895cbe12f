; Names for the scratch bytes. Only the main thread uses them, and no value in them outlives the
; bytecode instruction or engine step that put it there, unless noted.
;
; Where a routine states its cycles, they count its rts but not the jsr, take columns to lie outside
; zero page, and leave out the cycle that crossing a page adds.

ip = next_op + 2                ; the page of the running bytecode; the low byte stays 0
fetch_op = next_op + 1

.ifdef pen
    pen_x = pen + 0
    pen_y = pen + 1
.endif

t0 = scratch + 0
t1 = scratch + 1
t2 = scratch + 2
t3 = scratch + 3
t4 = scratch + 4
t5 = scratch + 5
t6 = scratch + 6

; A routine gives these names of its own, beside its code. Those that several files share are here.
dividend   = t0                 ; four bytes, which `divide` turns into the quotient
flood_keep = t0
distance_x = t0                 ; as measure_axis leaves them
distance_y = t1
forward_x  = t2
forward_y  = t3

; A move or tween being started, kept from the instructions that plan it to the one that starts it.
; Each axis is a 16.16 step, low byte first, then $FF if the step is negative and 0 if not.
plan_x = plan + PLAN_X
plan_y = plan + PLAN_Y
plan_frames = plan + PLAN_FRAMES
PLAN_SIGN = 4

; By the x of its left edge, the newest object in each strip of the screen, while a collision rule is
; tested. These are sprites' x bytes, which are written again before they are shown.
strips = oam + 3

; Where a travelling object is heading.
goal_x = plan + 0
goal_y = plan + 1
steps = plan + 2
steps_given = plan + 3
