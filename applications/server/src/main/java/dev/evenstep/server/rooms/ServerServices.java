package dev.evenstep.server.rooms;

import dev.evenstep.GameType;
import dev.evenstep.ResultHook;
import dev.evenstep.net.Home;
import dev.evenstep.net.host.MemoryBudget;
import dev.evenstep.net.netty.IoLoop;
import dev.evenstep.server.config.Config;
import dev.evenstep.server.config.EffectiveLimits;
import dev.evenstep.server.config.Setting;
import dev.evenstep.server.journals.JournalFolder;
import dev.evenstep.server.metrics.Metrics;
import dev.evenstep.server.replays.ReplayStore;
import dev.evenstep.server.results.ResultDelivery;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntSupplier;
import java.util.function.Supplier;

/** What all parts of a running server share. Any thread may use them. */
public record ServerServices(
        IoLoop front,
        Supplier<Config> currentConfig,
        List<GameType<?>> games,
        Metrics metrics,
        EffectiveLimits limits,
        MemoryBudget memory,
        Optional<ReplayStore> replays,
        ResultDelivery results,
        JournalFolder journals,
        Quotas quotas) {
    public record Quotas(ResourceQuota rooms, ResourceQuota members, ResourceQuota bots) {}

    /** {@code front} runs every TCP connection, so that no handshake delays a tick. Rooms run the {@code games} themselves. */
    public static ServerServices of(
            IoLoop front, Supplier<Config> config, List<GameType<?>> games, Home home, List<ResultHook> hooks) {
        var metrics = new Metrics();
        var limits = new EffectiveLimits(config);
        var memory = new MemoryBudget(limits::memory);
        long replayBytes = (long) config.get().number(Setting.REPLAYS_MIB) << 20;
        Optional<ReplayStore> replays = config.get()
                .givenPath(Setting.REPLAYS_FOLDER)
                .map(folder -> new ReplayStore(folder, replayBytes, metrics, memory.sharedAccount()));
        Function<Setting, IntSupplier> number = setting -> () -> config.get().number(setting);
        var quotas = new Quotas(
                new ResourceQuota("rooms", number.apply(Setting.ROOMS), number.apply(Setting.ROOMS_PER_ADDRESS)),
                new ResourceQuota("players", limits::members, limits::membersPerAddress),
                new ResourceQuota("bots", number.apply(Setting.BOTS), number.apply(Setting.BOTS_PER_ADDRESS)));
        return new ServerServices(
                front,
                config,
                games,
                metrics,
                limits,
                memory,
                replays,
                new ResultDelivery(home, config, hooks, metrics),
                new JournalFolder(home, metrics),
                quotas);
    }

    public Config config() {
        return currentConfig.get();
    }
}
