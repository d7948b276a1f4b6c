/**
 * Interpolation between ticks and the easing of corrections, behind {@link dev.evenstep.Smoothing}. The engine tells a scene's {@link
 * SceneObservers} of each change to the game that it shows. A {@link SceneSmoother}, the class to read first, then reads the marks into a
 * {@code MarkTable}, and has each {@code SmoothedPose} follow.
 */
package dev.evenstep.smoothing;
