package dev.evenstep.presentation.input;

import java.time.Duration;

/**
 * How held keys repeat.
 *
 * @param das how long a direction is held before it repeats
 * @param arr the time between repeats
 */
public record AutoRepeatSettings(Duration das, Duration arr) {}
