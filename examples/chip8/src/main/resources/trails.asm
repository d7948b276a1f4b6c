; Trails: two riders leave walls behind them, and the first to hit one loses the round.
; The left rider steers with 5 8 7 9 (up, down, left, right), and the right one with C D E F.
; Flags 0 and 1 keep their wins, up to 99, from one match to the next. It runs with either set of quirks.
;
;                               left   right
;   x, y                        V2 V3  V6 V7
;   heading, an index in steps  V4     V8
;   the last step's x           V5     V9
;   crashed                     VB     VC

round:      CLS
            LD V1, R
            LD VD, V1
            LD V2, 14
            CALL number
            LD V0, VD
            LD V2, 41
            CALL number
            LD V0, 60
            CALL pause

            CLS
            LD I, bar           ; the top and the bottom
            LD V0, 0
            LD V1, 0
            LD V2, 31
across:     DRW V0, V1, 1
            DRW V0, V2, 1
            ADD V0, 8
            SE V0, 64
            JP across
            LD I, post          ; the sides
            LD V0, 0
            LD V1, 1
            LD V2, 63
down:       DRW V0, V1, 15
            DRW V2, V1, 15
            ADD V1, 15
            SE V1, 31
            JP down

            LD V2, 12           ; the riders face each other, on a random row
            RND V3, 15
            ADD V3, 8
            LD V4, 6
            LD V6, 51
            LD V7, 31
            SUB V7, V3
            LD V8, 4

ride:       LD V0, 6
            LD DT, V0
            LD I, steps
            ADD I, V4
            LD V1, [I]
            ADD V2, V0
            ADD V3, V1
            LD V5, V0
            LD I, steps
            ADD I, V8
            LD V1, [I]
            ADD V6, V0
            ADD V7, V1
            LD V9, V0
            LD I, post
            DRW V2, V3, 1
            LD VB, VF
            DRW V6, V7, 1
            LD VC, VF
            SE V2, V6           ; on the same pixel, only the second would notice
            JP judge
            SNE V3, V7
            LD VB, 1
judge:      LD V0, VB
            OR V0, VC
            SE V0, 0
            JP crash
steer:      CALL steer_left
            CALL steer_right
            LD V0, DT
            SE V0, 0
            JP steer
            JP ride

crash:      LD V0, 12
            LD ST, V0
            SNE VB, VC
            JP linger           ; a draw
            LD V1, R
            SE V0, 99
            ADD V0, VC
            SE V1, 99
            ADD V1, VB
            LD R, V1
linger:     LD V0, 45
            CALL pause
            JP round

; A rider can only turn across its last step, so it cannot reverse into itself.
steer_left: SE V5, 0
            JP left_level
            LD VA, 7
            SKNP VA
            LD V4, 4
            LD VA, 9
            SKNP VA
            LD V4, 6
            RET
left_level: LD VA, 5
            SKNP VA
            LD V4, 0
            LD VA, 8
            SKNP VA
            LD V4, 2
            RET

steer_right:
            SE V9, 0
            JP right_level
            LD VA, 0xE
            SKNP VA
            LD V8, 4
            LD VA, 0xF
            SKNP VA
            LD V8, 6
            RET
right_level:
            LD VA, 0xC
            SKNP VA
            LD V8, 0
            LD VA, 0xD
            SKNP VA
            LD V8, 2
            RET

; Draws the last two digits of V0, at x = V2.
number:     LD VE, V2
            LD VA, 13
            LD I, digits
            LD B, V0
            LD V2, [I]
            LD F, V1
            DRW VE, VA, 5
            ADD VE, 5
            LD F, V2
            DRW VE, VA, 5
            RET

; Waits for V0 frames.
pause:      LD DT, V0
pausing:    LD V0, DT
            SE V0, 0
            JP pausing
            RET

steps:      DB 0, 255,  0, 1,  255, 0,  1, 0    ; x and y of up, down, left and right
bar:        DB 0xFF
post:       DB 0x80, 0x80, 0x80, 0x80, 0x80, 0x80, 0x80, 0x80, 0x80, 0x80, 0x80, 0x80, 0x80, 0x80, 0x80
digits:     DB 0, 0, 0
