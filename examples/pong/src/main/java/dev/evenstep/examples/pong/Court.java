package dev.evenstep.examples.pong;

/** The rules of Pong. It knows nothing of drawing or of the network. */
final class Court {
    static final int WIDTH = 640;
    static final int HEIGHT = 400;
    static final int PADDLE_X = 290;
    static final int REACH = 40;
    static final int GOAL = 5;
    static final int TOP_SPEED = 12;

    enum Outcome {
        NOTHING,
        BOUNCE,
        POINT
    }

    // Positions are in pixels from the centre.
    final float[] paddles = new float[2];
    final int[] scores = new int[2];
    float x;
    float y;
    float speedX = 4;
    float speedY = 1;
    int pause = 60;

    /** Advances by a sixtieth of a second. Each player moves up (1), down (-1) or not at all. */
    Outcome advance(int left, int right) {
        move(0, left);
        move(1, right);
        if (pause > 0) {
            pause--;
            return Outcome.NOTHING;
        }
        x += speedX;
        y += speedY;
        int side = speedX < 0 ? 0 : 1;
        boolean crossing = Math.abs(x) >= PADDLE_X && Math.abs(x - speedX) < PADDLE_X;
        if (crossing && Math.abs(y - paddles[side]) <= REACH) {
            speedX = Math.max(-TOP_SPEED, Math.min(TOP_SPEED, speedX * -1.08f));
            speedY = (y - paddles[side]) / 8;
            return Outcome.BOUNCE;
        } else if (Math.abs(x) > WIDTH / 2f) {
            scores[1 - side]++;
            x = 0;
            y = 0;
            speedX = Math.copySign(4, speedX);
            speedY = (scores[0] + scores[1]) % 2 == 0 ? 1 : -1;
            pause = 60;
            return Outcome.POINT;
        } else if (Math.abs(y) > HEIGHT / 2f - 5 && y * speedY > 0) {
            speedY = -speedY;
            return Outcome.BOUNCE;
        }
        return Outcome.NOTHING;
    }

    boolean isOver() {
        return scores[0] == GOAL || scores[1] == GOAL;
    }

    private void move(int side, int direction) {
        float limit = HEIGHT / 2f - REACH;
        paddles[side] = Math.max(-limit, Math.min(limit, paddles[side] + 5 * direction));
    }
}
