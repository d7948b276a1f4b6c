/**
 * What the API's classes share with the engine, but not with a game. It depends on no other package of the engine.
 *
 * <p>Most of it is behind {@link dev.evenstep.Smoothing}. The engine tells a scene's {@link SceneObservers} of each change to the game
 * that it shows. A {@link SceneSmoother}, the class to read first, then reads the marks into a {@code MarkTable}, and has each
 * {@code SmoothedPose} follow.
 */
package dev.evenstep.internal;
