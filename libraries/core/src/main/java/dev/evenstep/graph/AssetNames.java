package dev.evenstep.graph;

import dev.evenstep.Dice;
import java.lang.reflect.Array;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Names for the textures, sounds and other objects outside the game that its state refers to. Each member loads its own, so a snapshot can
 * only say where the same one is to be found: by a path from a static field, or from the game as its factory made it.
 */
final class AssetNames {
    private final IdentityHashMap<Object, Long> names = new IdentityHashMap<>();
    private final Map<Long, Object> assets = new HashMap<>();

    private final WovenProgram program;
    private boolean hasStatics;

    AssetNames(WovenProgram program) {
        this.program = program;
    }

    /** It finds what the static fields reach anew, when it is first asked for a name or an asset. */
    AssetNames copy() {
        var copy = new AssetNames(program);
        copy.names.putAll(names);
        copy.assets.putAll(assets);
        return copy;
    }

    private void addStatics() {
        if (!hasStatics) {
            hasStatics = true;
            addAll(program.assetHolders(), GraphWalk.Scope.WITH_CONSTANTS);
        }
    }

    /** Names each asset that {@code root} reaches, and returns the objects of that walk. */
    List<Object> addAll(Object root, GraphWalk.Scope scope) {
        return new NamingWalk(scope).run(root);
    }

    /** A map's values are named by their keys, since members may load them in any order. */
    private final class NamingWalk extends GraphWalk {
        /** The keys of each map of the JDK's, and for the table of values of one of libGDX's, its table of keys. */
        private final IdentityHashMap<Object, Object> keys = new IdentityHashMap<>();

        private @Nullable Object latestKeyTable;

        NamingWalk(Scope scope) {
            super(AssetNames.this.program, scope);
        }

        @Override
        void onObject(Object object, StateClass type) {
            if (type.container() != null && object instanceof Map<?, ?> map) {
                keys.put(
                        object,
                        map.keySet().stream()
                                .flatMap(key -> Stream.of(null, key))
                                .toArray());
            }
        }

        @Override
        void onReference(@Nullable Object value) {
            if ("keyTable".equals(fieldName())) {
                latestKeyTable = value;
            } else if ("valueTable".equals(fieldName()) && value != null && latestKeyTable != null) {
                keys.put(value, latestKeyTable);
            }
            if (discover(value) < 0 && value != null && program.isOutside(value)) {
                onAsset(value);
            }
        }

        @Override
        void onAsset(@Nullable Object value) {
            add(pathOfReference(), value);
        }

        @Override
        String elementName(Object holder, int index) {
            Object key = keys.containsKey(holder) ? Array.get(keys.get(holder), index) : null;
            if (key instanceof Enum<?> constant) {
                return "[" + constant.name() + "]";
            }
            return key != null && ValueCodec.isValue(key) ? "[" + key + "]" : super.elementName(holder, index);
        }
    }

    /** The class is part of the name, so that a member which has another kind of asset in that place does not find it. */
    private void add(String path, @Nullable Object asset) {
        if (asset == null) {
            return;
        } else if (asset instanceof Object[] elements) {
            IntStream.range(0, elements.length).forEach(index -> add(path + "[" + index + "]", elements[index]));
        }
        long name = (path + asset.getClass().getName())
                .chars()
                .asLongStream()
                .reduce(0, (hash, next) -> Dice.mix(hash + next));
        names.putIfAbsent(asset, name);
        assets.put(name, asset);
    }

    /** Null for one that has no such place, as a sprite that a renderer has made. */
    @Nullable
    Long nameOf(Object asset) {
        addStatics();
        return names.get(asset);
    }

    /** Null if this member has not loaded it, as a server has not. */
    @Nullable
    Object named(long name) {
        addStatics();
        return assets.get(name);
    }
}
