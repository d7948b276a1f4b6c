/** The game without rules that benchmarks and network tests play. */
package dev.evenstep.games.counter;
