package dev.evenstep.examples.shooter;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.Input.Buttons;
import com.badlogic.gdx.Input.Keys;
import com.badlogic.gdx.ScreenAdapter;
import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.graphics.GL20;
import com.badlogic.gdx.graphics.g2d.BitmapFont;
import com.badlogic.gdx.graphics.g2d.SpriteBatch;
import com.badlogic.gdx.graphics.glutils.ShapeRenderer;
import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.utils.Align;
import com.badlogic.gdx.utils.ScreenUtils;
import com.badlogic.gdx.utils.viewport.FitViewport;
import com.badlogic.gdx.utils.viewport.Viewport;
import dev.evenstep.InputWriter;
import dev.evenstep.Netplay;
import dev.evenstep.Refusal;

/** Updates the match, and draws the entities as they are: the engine has put each where it belongs in this frame. */
final class ShooterScreen extends ScreenAdapter {
    static final int WIDTH = 960;
    static final int HEIGHT = 720;

    private static final float PIXELS_PER_METRE = 24;

    private final Netplay<Shooter> net;
    private final Sparks sparks;
    private final Viewport world = new FitViewport(WIDTH / PIXELS_PER_METRE, HEIGHT / PIXELS_PER_METRE);
    private final ShapeRenderer shapes = new ShapeRenderer();
    private final SpriteBatch batch = new SpriteBatch();
    private final BitmapFont font = new BitmapFont();
    private int health = 100;
    private float flash;

    ShooterScreen(Netplay<Shooter> net, Sparks sparks) {
        this.net = net;
        this.sparks = sparks;
        font.getData().setScale(1.5f);
        batch.getProjectionMatrix().setToOrtho2D(0, 0, WIDTH, HEIGHT);
    }

    /** The camera keeps the hero in the middle of the window. */
    static void readControls(Shooter game, InputWriter input) {
        var toMouse = new Vector2(
                Gdx.input.getX() - Gdx.graphics.getWidth() / 2f, Gdx.graphics.getHeight() / 2f - Gdx.input.getY());
        Hero.writeInput(
                input,
                held(Keys.D) - held(Keys.A),
                held(Keys.W) - held(Keys.S),
                Gdx.input.isButtonPressed(Buttons.LEFT),
                Gdx.input.isButtonPressed(Buttons.RIGHT),
                toMouse.angleRad());
    }

    private static int held(int key) {
        return Gdx.input.isKeyPressed(key) ? 1 : 0;
    }

    @Override
    public void resize(int width, int height) {
        world.update(width, height);
    }

    @Override
    public void render(float seconds) {
        net.update();
        if (net.phase() == Netplay.Phase.LOBBY && Gdx.input.isKeyJustPressed(Keys.SPACE)) {
            net.rematch();
        }
        Shooter game = net.game();
        Hero own = game.heroes[net.seats().isEmpty() ? 0 : net.seats().get(0)];
        world.getCamera().position.set(own.position, 0);
        world.apply();
        ScreenUtils.clear(0.04f, 0.04f, 0.06f, 1);
        Gdx.gl.glEnable(GL20.GL_BLEND);
        shapes.setProjectionMatrix(world.getCamera().combined);
        shapes.begin(ShapeRenderer.ShapeType.Filled);
        drawArena(own.position);
        game.things.forEach(this::draw);
        sparks.draw(game, own.position, shapes, seconds);
        flashIfHurt(own, seconds);
        shapes.end();
        batch.begin();
        for (int seat = 0; seat < game.scores.length; seat++) {
            font.setColor(colorOf(seat));
            font.draw(
                    batch,
                    (seat == own.owner() ? "You  " : "") + game.scores[seat],
                    WIDTH - 16,
                    HEIGHT - 12f - 26 * seat,
                    0,
                    Align.right,
                    false);
        }
        font.setColor(Color.WHITE);
        font.draw(batch, caption(game, own), WIDTH / 2f, 40, 0, Align.center, false);
        batch.end();
    }

    /** Its health goes up only when it has died. */
    private void flashIfHurt(Hero own, float seconds) {
        flash = Math.max(flash - seconds, own.health > health ? 0.8f : own.health < health ? 0.2f : 0);
        health = own.health;
        shapes.setColor(1, 0, 0, flash);
        shapes.rect(own.position.x - WIDTH, own.position.y - HEIGHT, 2 * WIDTH, 2 * HEIGHT);
    }

    private void drawArena(Vector2 eye) {
        for (int x = (int) -Walls.HALF_SIDE; x < Walls.HALF_SIDE; x++) {
            for (int y = (int) -Walls.HALF_SIDE; y < Walls.HALF_SIDE; y++) {
                var centre = new Vector2(x + 0.5f, y + 0.5f);
                float light = (centre.dst(eye) < Shooter.SIGHT && Walls.isClear(eye, centre) ? 0.2f : 0.1f)
                        + ((x ^ y) & 1) * 0.012f;
                shapes.setColor(light, light, light + 0.04f, 1);
                shapes.rect(x, y, 1, 1);
            }
        }
        shapes.setColor(Color.SLATE);
        Walls.ALL.forEach(wall -> shapes.rect(wall.x, wall.y, wall.width, wall.height));
    }

    private void draw(Body body) {
        Vector2 at = body.position;
        if (body instanceof Hero hero) {
            shapes.setColor(Color.LIGHT_GRAY);
            shapes.rectLine(at, new Vector2(1.1f, 0).rotateRad(hero.aim).add(at), 0.25f);
            shapes.setColor(Color.GREEN);
            shapes.rect(at.x - 0.6f, at.y + 0.9f, 1.2f * hero.health / 100, 0.15f);
        }
        shapes.setColor(
                body instanceof Monster monster
                        ? monster.target == null ? Color.OLIVE : Color.SCARLET
                        : colorOf(body.owner()));
        shapes.circle(at.x, at.y, (float) Math.max(0.25, body.radius()), 20);
    }

    private static Color colorOf(int seat) {
        return new Color(1, 1, 1, 1).fromHsv((200 + 137f * seat) % 360, 0.6f, 1);
    }

    private String caption(Shooter game, Hero own) {
        return switch (net.phase()) {
            case COUNTDOWN ->
                "WASD moves, and the mouse's buttons fire. " + (net.countdown().toSeconds() + 1);
            case PLAYING -> own.rocketReadyIn == 0 ? "Rocket ready" : "";
            case LOBBY ->
                net.ending().isEmpty()
                        ? "Waiting for a rival"
                        : (game.scores[own.owner()] >= Shooter.GOAL ? "You win!" : "Game over.") + " Space plays again";
            case CLOSED -> net.refusal().map(Refusal::message).orElse("");
            default -> "Connecting...";
        };
    }
}
