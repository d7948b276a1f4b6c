/**
 * The bundled games in a browser. TeaVM compiles this package to WebAssembly, and it fills in {@code site/index.html}. Players' text only
 * ever goes there as text nodes. Read {@link dev.evenstep.page.PageMain} first.
 */
package dev.evenstep.page;
