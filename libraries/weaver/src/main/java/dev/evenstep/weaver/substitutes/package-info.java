/**
 * What woven code calls in place of the JDK's classes and methods. The weaver copies these into the game, and weaves them like its own
 * classes, so their fields are saved with no further code. Their own calls are not replaced.
 */
package dev.evenstep.weaver.substitutes;
