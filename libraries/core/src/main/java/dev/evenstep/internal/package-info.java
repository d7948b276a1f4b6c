/** What the API's classes share with the engine, but not with a game. It depends on no other package. */
package dev.evenstep.internal;
