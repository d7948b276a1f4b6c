package dev.evenstep.examples.pong;

/** The game before Evenstep: a fixed time step, and two players on one keyboard. */
final class OfflineScreen extends CourtScreen {
    private final Court court = new Court();
    private float ticksDue;

    @Override
    public void render(float seconds) {
        ticksDue += Math.min(seconds, 0.25f) * 60;
        for (; ticksDue >= 1; ticksDue--) {
            if (!court.isOver()) {
                court.advance(Keys.letters(), Keys.arrows());
            }
        }
        draw(court, ticksDue, court.isOver() ? "Game over" : "W and S against the arrows");
    }
}
