/**
 * Screens for an online libGDX game: hosting, joining, browsing, the lobby, loading, pausing, reconnecting, every ending, the network
 * overlay, the state inspector and the replay viewer. A game describes itself in a {@link dev.evenstep.gdx.ScreensConfig}, and draws itself
 * in a {@link dev.evenstep.gdx.Renderer}. {@link dev.evenstep.gdx.DesktopLauncher} then shows them all, and {@link
 * dev.evenstep.gdx.Screens} any one. They are views of the models in {@code dev.evenstep.session}. Read {@code RoomScreen} first.
 */
package dev.evenstep.gdx;
