package dev.evenstep.graph;

/** One of the engine's own classes whose objects can be part of an automatic state. A load cannot make one, so the factory must. */
public interface WovenByHand extends Woven {}
