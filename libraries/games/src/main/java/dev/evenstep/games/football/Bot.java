package dev.evenstep.games.football;

import dev.evenstep.Controls;
import dev.evenstep.Dice;
import dev.evenstep.InputWriter;
import dev.evenstep.Setup;
import org.dyn4j.geometry.Vector2;

/** Plays one seat by the {@link BotTactics} of the moment, with a person's reaction time and a little chance. */
final class Bot implements Controls<Football> {
    private static final int REACTION_TICKS = 8;
    private static final double TACKLE_DISTANCE = OpenPlay.TACKLE_REACH + 0.85;

    private final int seat;
    private final Dice dice;

    /** The chance of trying a tackle that is on. It is lower in a crowd, which would otherwise leave no time to play. */
    private final double keenness;

    private Vector2 stick = new Vector2();
    private int buttons;
    private int ticksToThink;
    private int flank = 1;

    /** The y on the goal line that the shot being charged is for. */
    private double corner;

    private double power;

    Bot(Setup setup, int seat) {
        this.seat = seat;
        keenness = 0.35 * Math.pow(2.0 / setup.seats(), 1.5);
        dice = new Dice(Dice.mix(setup.seed()) + seat);
    }

    @Override
    public void read(Football game, InputWriter input) {
        Player me = game.player(seat);
        if (game.phase() != Football.Phase.PLAYING) {
            stick.zero();
            buttons = 0;
            flank = dice.nextInt(2) * 2 - 1;
        } else if (me.charge() > 0) {
            stick = game.presentBall()
                    .position
                    .to(Pitch.target(me.team()).add(0, corner))
                    .getNormalized();
            buttons = me.charge() < power ? Football.SHOOT : 0;
        } else {
            buttons = 0;
            if (--ticksToThink <= 0) {
                ticksToThink = REACTION_TICKS / 2 + dice.nextInt(REACTION_TICKS);
                think(new BotTactics(game, me, game.lagSeconds(input.tick())), me, game.presentBall());
            }
        }
        Football.write(input, stick.x, stick.y, buttons);
    }

    private void think(BotTactics tactics, Player me, Ball ball) {
        if (ball.carrier() == seat) {
            attack(tactics, me);
            return;
        }
        boolean chases = tactics.shouldChase();
        Vector2 way = me.position.to(chases ? tactics.interception() : tactics.station());
        double distance = way.normalize();
        stick = way.multiply(Math.min(1, chases ? distance : distance / 2));
        Vector2 toBall = me.position.to(ball.rolled(0.1));
        boolean theirs = !ball.isLoose() && Team.of(ball.carrier()) != me.team();
        if (theirs && toBall.normalize() < TACKLE_DISTANCE && dice.nextDouble() < keenness) {
            stick = toBall;
            buttons = Football.PASS;
        }
    }

    private void attack(BotTactics tactics, Player me) {
        Vector2 toGoal = me.position.to(Pitch.target(me.team()));
        double range = toGoal.getMagnitude();
        corner = tactics.openCorner() + (dice.nextDouble() - 0.5) / 2;
        boolean facesGoal = Math.abs(KickVelocity.angle(me.heading(), toGoal)) < 1;
        if (facesGoal
                && (range < 6 || (range < 10 + 5 * dice.nextDouble() && tactics.isClear(toGoal.sum(0, corner))))) {
            power = Math.min(1, 0.25 + range / 25 + dice.nextDouble() * 0.2);
            buttons = Football.SHOOT;
            return;
        }
        Vector2 pass = tactics.pass();
        if (pass == null) {
            flank = dice.nextInt(20) == 0 ? -flank : flank;
            stick = tactics.dribble(flank);
        } else {
            stick = pass.getNormalized();
            buttons = Math.abs(KickVelocity.angle(me.heading(), pass)) < 0.5 ? Football.PASS : 0;
        }
    }
}
