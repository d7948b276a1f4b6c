/** Benchmarks. docs/performance.md says how to run them. */
package dev.evenstep.bench;
