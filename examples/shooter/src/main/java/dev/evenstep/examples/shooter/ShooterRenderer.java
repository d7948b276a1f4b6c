package dev.evenstep.examples.shooter;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.Input.Buttons;
import com.badlogic.gdx.Input.Keys;
import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.graphics.GL20;
import com.badlogic.gdx.graphics.glutils.ShapeRenderer;
import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.utils.Align;
import com.badlogic.gdx.utils.viewport.FitViewport;
import com.badlogic.gdx.utils.viewport.Viewport;
import dev.evenstep.Effect;
import dev.evenstep.Entity;
import dev.evenstep.InputWriter;
import dev.evenstep.gdx.Frame;
import dev.evenstep.gdx.Renderer;
import dev.evenstep.session.MatchPlayers;
import java.util.Optional;

/** Draws the entities as they are: the engine has put each where it belongs in this frame. */
final class ShooterRenderer implements Renderer<Shooter> {
    private static final int WIDTH = 1280;
    private static final int HEIGHT = 720;

    private static final float PIXELS_PER_METRE = 24;

    private final Sparks sparks = new Sparks();
    private final Viewport world;
    private final ShapeRenderer shapes = new ShapeRenderer();

    private int health = 100;
    private float flash;

    ShooterRenderer(Viewport world) {
        this.world = world;
    }

    /** The controls share it with the renderer, to find where in the world the mouse is. */
    static Viewport newViewport() {
        return new FitViewport(WIDTH / PIXELS_PER_METRE, HEIGHT / PIXELS_PER_METRE);
    }

    /** The camera keeps the hero in the middle of the viewport. */
    static void readControls(Viewport world, InputWriter input) {
        Vector2 toMouse = new Vector2(Gdx.input.getX(), Gdx.graphics.getHeight() - Gdx.input.getY())
                .sub(
                        world.getScreenX() + world.getScreenWidth() / 2f,
                        world.getScreenY() + world.getScreenHeight() / 2f);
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
    public void draw(Frame<Shooter> frame) {
        Shooter game = frame.game();
        float seconds = frame.seconds();
        Hero own = game.heroes[frame.players().own().stream().findFirst().orElse(0)];
        world.getCamera().position.set(own.position, 0);
        frame.apply(world);
        Gdx.gl.glEnable(GL20.GL_BLEND);
        shapes.setProjectionMatrix(world.getCamera().combined);
        shapes.begin(ShapeRenderer.ShapeType.Filled);
        drawArena(own.position);
        game.things.forEach(this::draw);
        sparks.draw(game, own.position, shapes, seconds);
        flashIfHurt(own, seconds);
        shapes.end();
        frame.paint((canvas, area) -> {
            for (int seat = 0; seat < game.scores.length; seat++) {
                String score = frame.players().names().get(seat) + "   " + game.scores[seat];
                canvas.text(
                        score,
                        area.x + area.width - 16,
                        area.y + area.height - 24 - 26 * seat,
                        20,
                        colorOf(seat),
                        Align.right);
            }
            canvas.text(
                    own.rocketReadyIn == 0 ? "Rocket ready" : "",
                    area.x + area.width / 2,
                    area.y + 30,
                    20,
                    Color.WHITE,
                    Align.center);
        });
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

    @Override
    public void cue(Effect effect) {
        sparks.cue(effect);
    }

    @Override
    public void left(Entity entity) {
        sparks.left(entity);
    }

    @Override
    public Optional<String> result(Shooter game, MatchPlayers players) {
        return Optional.of(players.victoryByScore(game.scores));
    }

    @Override
    public void dispose() {
        shapes.dispose();
    }
}
