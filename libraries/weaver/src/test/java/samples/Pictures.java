package samples;

import com.badlogic.gdx.graphics.g2d.TextureRegion;
import com.badlogic.gdx.math.Intersector;
import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.utils.Array;
import com.badlogic.gdx.utils.ObjectMap;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Mode;
import dev.evenstep.Tick;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** A game in the habits of libGDX: its objects hold their pictures, and it keeps those, its settings and a temporary vector in statics. */
public final class Pictures implements Game, Supplier<List<String>> {
    public static final GameType<Pictures> TYPE = SampleBot.type("pictures", setup -> new Pictures(), Mode.ROLLBACK);

    public static float speed = 3;
    private static final Vector2 TEMPORARY = new Vector2();
    private static final ObjectMap<String, TextureRegion> BY_NAME = new ObjectMap<>();
    private static TextureRegion calm;

    static final class Monster {
        final Vector2 position = new Vector2();
        TextureRegion picture = calm;
    }

    private final Array<Monster> monsters = new Array<>();
    private final TextureRegion boss = new TextureRegion();
    String banner = "";

    /** A server and the check never call it. */
    public static void loadAssets() {
        calm = new TextureRegion();
        BY_NAME.put("hurt", new TextureRegion());
    }

    @Override
    @SuppressWarnings("StringCaseLocaleUsage") // The weaver sees to it.
    public void step(Tick tick) {
        if (monsters.size < 20) {
            monsters.add(new Monster());
        }
        boolean[] keys = tick.input(0).getBits(2);
        Monster monster = monsters.random();
        if (keys[0]) {
            monster.picture = keys[1] == (tick.number() % 2 == 0) ? boss : BY_NAME.get("hurt");
        }
        for (Monster each : monsters) {
            each.position.add(
                    TEMPORARY.set(monster.position).sub(each.position).add(1, 2).setLength(speed));
            each.position.x += Intersector.distanceSegmentPoint(0, 0, 5, 5, each.position.x, each.position.y) / 100;
        }
        banner = String.format("%.1f", monster.position.x).toUpperCase();
    }

    /** Which picture each monster would be drawn with. */
    @Override
    public List<String> get() {
        var names = new ArrayList<String>();
        for (Monster each : monsters) {
            names.add(
                    each.picture == boss
                            ? "boss"
                            : each.picture == calm ? "calm" : BY_NAME.findKey(each.picture, true));
        }
        return names;
    }
}
