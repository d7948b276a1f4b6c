/** Views: a game's parts, their baselines and priorities, and the two ends that carry them. */
package dev.evenstep.view;
