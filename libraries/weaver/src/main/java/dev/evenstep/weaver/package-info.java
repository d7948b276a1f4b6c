/**
 * Rewrites a game's bytecode, and that of its libraries, so that the engine can save its state with no code from the game.
 *
 * <p>Read {@link Weaver} first. {@code CallGraph} finds the code that a game can run and the classes that it can hold. As it goes,
 * {@code LambdaClasses} gives each lambda a class, and {@code PortableCalls} replaces what differs between machines. {@code StateMethods}
 * then adds the methods of {@code Woven} to each class of the state, and {@code ProgramClass} lists those classes for snapshots.
 */
package dev.evenstep.weaver;
