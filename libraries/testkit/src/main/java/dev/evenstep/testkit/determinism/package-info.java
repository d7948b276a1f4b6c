/** The parts of {@link dev.evenstep.testkit.Determinism}: matches that are played several ways, and a bytecode lint. */
package dev.evenstep.testkit.determinism;
