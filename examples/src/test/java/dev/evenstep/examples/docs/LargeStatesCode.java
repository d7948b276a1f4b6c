package dev.evenstep.examples.docs;

import dev.evenstep.Fields;
import dev.evenstep.Game;
import dev.evenstep.Memory;
import dev.evenstep.Tick;

/** The code of the page on large states. It is never run. */
final class LargeStatesCode implements Game {
    final Memory ram = new Memory(48 << 20);

    @Override
    public void step(Tick tick) {
        ram.put(tick.random().nextInt(ram.size()), tick.input(0).getByte());
    }

    @Override
    public void fields(Fields f) {
        f.memory("ram", ram);
    }
}
