package dev.evenstep.games.football;

import dev.evenstep.Fields;
import dev.evenstep.Input;
import dev.evenstep.View;
import org.dyn4j.geometry.Vector2;

/** One seat's footballer: how input makes it run, turn, wind up a shot and lunge. */
public final class Player extends Disc {
    public static final double RADIUS = 0.6;

    /** How long a shot takes to charge. It is then taken, even if the button is still held. */
    public static final int FULL_CHARGE_TICKS = 40;

    static final double RUN_SPEED = 7;
    static final int LUNGE_TICKS = 10;
    static final int STUMBLE_TICKS = 52;

    private static final double DRIBBLE_SPEED = 5.75;
    private static final double CHARGING_SPEED = 4;
    private static final double STUMBLE_SPEED = 2.5;
    private static final double LUNGE_SPEED = 12;
    private static final double OUTNUMBERED_BOOST = 1.1;
    private static final double SPEED_GAIN_A_TICK = 0.7;
    private static final double TURN_A_TICK = Math.toRadians(15);
    // Slow enough for eight keys to aim between their directions.
    private static final double AIM_A_TICK = Math.toRadians(3);
    private static final double DEAD_ZONE = 0.15;
    private static final int FOLLOW_THROUGH_TICKS = 14;

    /** What a player does with the ball on a tick. */
    enum Move {
        NONE,
        PASS,
        SHOOT
    }

    private final int seat;
    private boolean playing;
    private boolean outnumbered;
    private double facing;
    private int buttons;
    private int charge;
    private int lunge;
    private int stumble;
    private int followThrough;

    Player(int seat) {
        this.seat = seat;
    }

    public int seat() {
        return seat;
    }

    public Team team() {
        return Team.of(seat);
    }

    /** False while the seat is away or free. The player is then off the pitch. */
    public boolean isPlaying() {
        return playing;
    }

    /** The angle that it faces, in radians from positive x towards positive y. */
    public double facing() {
        return facing;
    }

    /** How far its shot is charged, from 0 to 1. */
    public double charge() {
        return (double) charge / FULL_CHARGE_TICKS;
    }

    public boolean isTackling() {
        return lunge > 0;
    }

    /** Whether it has missed a tackle or been robbed, and so is slow and cannot take the ball. */
    public boolean isStumbling() {
        return stumble > 0;
    }

    Vector2 heading() {
        return new Vector2(facing);
    }

    /** Whether it has only just kicked, so that the ball passes through it. */
    boolean isFollowingThrough() {
        return followThrough > 0;
    }

    void attend(boolean playing, boolean outnumbered) {
        this.playing = playing;
        this.outnumbered = outnumbered;
    }

    void lineUp(Vector2 place) {
        stopAt(place);
        facing = team() == Team.RED ? 0 : Math.PI;
        charge = 0;
        lunge = 0;
        stumble = 0;
        followThrough = 0;
    }

    Move control(Input input, boolean hasBall) {
        var stick = new Vector2(input.getByte(), input.getByte()).divide(Byte.MAX_VALUE);
        double tilt = Math.min(1, stick.normalize());
        int held = input.getByte() & (Football.PASS | Football.SHOOT);
        int pressed = held & ~buttons;
        buttons = held;
        stumble = Math.max(0, stumble - 1);
        followThrough = Math.max(0, followThrough - 1);
        charge = hasBall ? charge : 0;
        if (lunge > 0) {
            stumble = --lunge == 0 ? STUMBLE_TICKS : 0;
        } else if (pressed != 0 && !hasBall && stumble == 0 && followThrough == 0) {
            facing = tilt > DEAD_ZONE ? stick.getDirection() : facing;
            lunge = LUNGE_TICKS;
            velocity.set(heading().multiply(LUNGE_SPEED));
        } else {
            run(stick, tilt > DEAD_ZONE ? tilt : 0, hasBall);
        }
        if (!hasBall) {
            return Move.NONE;
        } else if ((pressed & Football.PASS) != 0) {
            return Move.PASS;
        }
        boolean fires = (held & Football.SHOOT) == 0 ? charge > 0 : ++charge >= FULL_CHARGE_TICKS;
        return fires ? Move.SHOOT : Move.NONE;
    }

    private void run(Vector2 direction, double tilt, boolean hasBall) {
        if (tilt > 0) {
            double most = charge > 0 ? AIM_A_TICK : TURN_A_TICK;
            double turn = Math.max(-most, Math.min(most, KickVelocity.angle(heading(), direction)));
            facing = Math.IEEEremainder(facing + turn, 2 * Math.PI);
        }
        double speed = stumble > 0 ? STUMBLE_SPEED : charge > 0 ? CHARGING_SPEED : hasBall ? DRIBBLE_SPEED : RUN_SPEED;
        Vector2 change = velocity.to(direction.product(tilt * speed * (outnumbered ? OUTNUMBERED_BOOST : 1)));
        double size = change.normalize();
        velocity.add(change.multiply(Math.min(size, SPEED_GAIN_A_TICK)));
    }

    void gotBall() {
        lunge = 0;
    }

    void robbed() {
        charge = 0;
        stumble = STUMBLE_TICKS;
    }

    void kicked() {
        charge = 0;
        followThrough = FOLLOW_THROUGH_TICKS;
    }

    @Override
    public void fields(Fields f) {
        super.fields(f);
        facing = f.float64("facing", facing);
    }

    @Override
    void view(View view) {
        super.view(view);
        facing = view.smooth("facing", facing, 2 * TURN_A_TICK);
    }

    @Override
    void status(Fields f) {
        playing = f.bool("playing", playing);
        outnumbered = f.bool("outnumbered", outnumbered);
        buttons = f.int32("buttons", buttons);
        charge = Math.max(0, Math.min(FULL_CHARGE_TICKS, f.int32("charge", charge)));
        lunge = f.int32("lunge", lunge);
        stumble = f.int32("stumble", stumble);
        followThrough = f.int32("followThrough", followThrough);
    }
}
