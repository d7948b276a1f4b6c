package samples

import dev.evenstep.Game
import dev.evenstep.GameType
import dev.evenstep.Mode
import dev.evenstep.Setup
import dev.evenstep.Tick
import kotlin.math.roundToInt
import kotlin.math.sin
import kotlin.properties.Delegates
import kotlin.random.Random

sealed interface Mood {
    data object Calm : Mood

    data class Angry(val at: Hero, val ticks: Int) : Mood
}

enum class Loot { GOLD, GEM, KEY }

@JvmInline
value class Health(val points: Int)

data class Spot(val x: Int, val loot: Loot)

class Hero(val seat: Int) {
    var x = 0.0
    var wounds = 0
    var health: Health by Delegates.observable(Health(9)) { _, _, _ -> wounds++ }
    val bag = hashMapOf<Loot, Int>()
}

class Monster(val bite: (Hero) -> Unit) {
    var mood: Mood = Mood.Calm
    val trail by lazy { ArrayDeque<Int>() }
}

/** Objects, data and value classes, delegates, lambdas that capture a variable, and Kotlin's own collections and generator. */
class Dungeon(setup: Setup) : Game {
    private val random = Random(setup.seed())
    private val heroes = List(setup.seats(), ::Hero)
    private var monsters = emptyList<Monster>()
    private val spots = hashSetOf<Spot>()
    private val hunted = mutableMapOf<Hero, Monster>()

    override fun step(tick: Tick) {
        for (hero in heroes) {
            hero.x += sin(tick.input(hero.seat).getByte().toDouble())
            spots.firstOrNull { it.x == hero.x.roundToInt() % 4 }?.let {
                spots -= it
                hero.bag.merge(it.loot, 1, Int::plus)
            }
        }
        if (random.nextInt(10) == 0) {
            var strength = 0
            monsters = monsters.takeLast(4) + Monster { it.health = Health(it.health.points - ++strength) }
            spots += Spot(random.nextInt(4), Loot.entries.random(random))
        }
        monsters.forEach { act(it, tick) }
    }

    private fun act(monster: Monster, tick: Tick) {
        monster.mood = when (val mood = monster.mood) {
            Mood.Calm -> Mood.Angry(heroes.shuffled(random).minBy { it.x.toInt() }, 5).also { hunted[it.at] = monster }
            is Mood.Angry -> if (mood.ticks > 0) mood.copy(ticks = mood.ticks - 1) else {
                monster.bite(mood.at)
                monster.trail.addFirst(mood.at.wounds)
                tick.emit(0, mood.at.seat, mood.at.health.points + mood.at.bag.values.fold(0L) { sum, count -> 7 * sum + count })
                Mood.Calm
            }
        }
    }

    companion object {
        @JvmField
        val TYPE: GameType<Dungeon> = SampleBot.type("dungeon", ::Dungeon, *Mode.values())
    }
}
