package samples;

import com.badlogic.gdx.graphics.g2d.TextureRegion;
import com.badlogic.gdx.math.Intersector;
import com.badlogic.gdx.math.Rectangle;
import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.utils.Array;
import com.badlogic.gdx.utils.ObjectMap;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Mode;
import dev.evenstep.Tick;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** A game in the habits of libGDX: its objects hold their pictures, and it keeps those, its settings and a temporary vector in statics. */
public final class Pictures implements Game, Supplier<List<String>> {
    public static final GameType<Pictures> TYPE = SampleBot.type("pictures", setup -> new Pictures(), Mode.ROLLBACK);

    public static float speed = 3;
    private static final Vector2 TEMPORARY = new Vector2();
    private static final Vector2 CENTRE = new Vector2();
    private static final Rectangle AREA = new Rectangle(0, 0, 1, 1);
    private static final ObjectMap<String, TextureRegion> BY_NAME = new ObjectMap<>();
    private static final Map<String, TextureRegion> BY_MOOD = new HashMap<>();
    private static TextureRegion[][] sheet = new TextureRegion[2][2];

    static final class Monster {
        final Vector2 position = new Vector2();
        TextureRegion picture = sheet[1][0];
    }

    private final Array<Monster> monsters = new Array<>();
    private final TextureRegion boss = new TextureRegion();
    String banner = "";

    /** A server and the check never call it. Each member may load them in another order, and load others too. */
    public static void loadAssets(List<String> names) {
        sheet = new TextureRegion[][] {{}, {new TextureRegion(), new TextureRegion()}};
        for (String name : names) {
            BY_NAME.put(name, new TextureRegion());
            BY_MOOD.put(name, new TextureRegion());
        }
    }

    @Override
    @SuppressWarnings("StringCaseLocaleUsage") // The weaver sees to it.
    public void step(Tick tick) {
        if (monsters.size < 20) {
            monsters.add(new Monster());
        }
        boolean[] keys = tick.input(0).getBits(1);
        Monster monster = monsters.random();
        if (keys[0]) {
            monster.picture =
                    tick.number() % 3 == 0 ? boss : tick.number() % 3 == 1 ? BY_NAME.get("hurt") : BY_MOOD.get("hurt");
        }
        for (Monster each : monsters) {
            each.position.add(
                    TEMPORARY.set(monster.position).sub(each.position).add(1, 2).setLength(speed));
            each.position.add(AREA.getCenter(CENTRE));
            each.position.x += Intersector.distanceSegmentPoint(0, 0, 5, 5, each.position.x, each.position.y) / 100;
        }
        banner = String.format("%.1f", monster.position.x).toUpperCase();
    }

    /** Which picture each monster would be drawn with. */
    @Override
    public List<String> get() {
        var names = new IdentityHashMap<TextureRegion, String>();
        names.put(boss, "boss");
        names.put(sheet[1][0], "calm");
        names.put(BY_NAME.get("hurt"), "hurt");
        names.put(BY_MOOD.get("hurt"), "hurt mood");
        var drawn = new ArrayList<String>();
        monsters.forEach(each -> drawn.add(names.get(each.picture)));
        return drawn;
    }
}
