; Branches that reach any address. cc65 has macros like these, but in a file of its own, and a ROM
; must not depend on where that is installed or on which version it is.

; Two bytes if the target is behind and in range; otherwise five.
.macro branch_far condition, opposite, target
    .if .defined(target) .and .const(* - (target)) .and (* - (target) <= 125)
        condition target
    .else
        opposite * + 5
        jmp target
    .endif
.endmacro

.macro jeq target
    branch_far beq, bne, target
.endmacro

.macro jne target
    branch_far bne, beq, target
.endmacro

.macro jcc target
    branch_far bcc, bcs, target
.endmacro

.macro jcs target
    branch_far bcs, bcc, target
.endmacro

.macro jmi target
    branch_far bmi, bpl, target
.endmacro

.macro jpl target
    branch_far bpl, bmi, target
.endmacro

.macro jvc target
    branch_far bvc, bvs, target
.endmacro

.macro jvs target
    branch_far bvs, bvc, target
.endmacro
