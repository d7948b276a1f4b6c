/**
 * Entities: their store and spatial index, and what turns them into the versions that views carry. It is public for the API and for woven
 * code, and is no API itself.
 *
 * <p>Read {@link EntityStore} first, which every mode has. With views, the authority's {@link EntityPublisher} asks the game who sees what,
 * and keeps a version of each entity by <b>dead reckoning</b>: a version has a rate for each smooth field, and stands for as long as
 * extrapolating it stays within the precision. A member's {@link EntityReplica} draws those versions a little in the past, and its
 * {@link EntityPrediction} runs its own entities ahead. {@link EntityLayout} has a version's bytes.
 */
package dev.evenstep.entity;
