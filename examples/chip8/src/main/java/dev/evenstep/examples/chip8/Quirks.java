package dev.evenstep.examples.chip8;

/** The two families of interpreters, which disagree on a few instructions. A ROM is written for one of them. */
enum Quirks {
    /** The original interpreter, on the COSMAC VIP. */
    VIP,
    /** Those that follow SUPER-CHIP, at CHIP-8's resolution. */
    SCHIP
}
